#include "cli/system/file_system.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "cli/system/variables.h"

namespace tlview::cli {

std::string temporary_directory() {
  const std::string chosen = variable("TMPDIR");
  return chosen.empty() ? "/tmp" : chosen;
}

std::string state_directory() {
  if (std::string chosen = variable("XDG_STATE_HOME"); chosen.starts_with('/')) return chosen;
  const std::string home = variable("HOME");
  return home.empty() ? "" : home + "/.local/state";
}

bool make_private_directory(const std::string& path) { return mkdir(path.c_str(), S_IRWXU) == 0; }

bool make_unique_directory(std::string& pattern) { return mkdtemp(pattern.data()) != nullptr; }

std::FILE* create_unique_file(std::string& pattern, unsigned mode) {
  const int descriptor = mkstemp(pattern.data());
  if (descriptor < 0) return nullptr;
  fchmod(descriptor, static_cast<mode_t>(mode));  // where this fails, as on FAT, it stays private
  return fdopen(descriptor, "wb");
}

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool replace_file(const std::string& from, const std::string& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool seek(std::FILE* file, uint64_t offset, int origin) {
  return fseeko(file, static_cast<off_t>(offset), origin) == 0;
}

std::time_t modification_time(const std::string& path) {
  struct stat facts = {};
  return stat(path.c_str(), &facts) == 0 ? facts.st_mtime : 0;
}

Result<Descriptor> rename_and_lock(const std::string& from, const std::string& to,
                                   const std::string& lock_name) {
  Descriptor lock = Descriptor::create(from + '/' + lock_name);
  if (!lock) return cannot("write in " + from);
  flock(lock.number(), LOCK_EX);
  if (!replace_file(from, to)) return cannot("create " + to);
  return lock;
}

Lock lock_on(const std::string& path) {
  const Descriptor file = Descriptor::open_to_read(path);
  if (!file) return errno == ENOENT ? Lock::kFree : Lock::kHeld;
  if (flock(file.number(), LOCK_SH | LOCK_NB) == 0) return Lock::kFree;
  return errno == EWOULDBLOCK ? Lock::kHeld : Lock::kUnsupported;
}

}  // namespace tlview::cli
