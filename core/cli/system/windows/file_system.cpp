#include "cli/system/file_system.h"

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

#include <filesystem>

#include "base/text.h"
#include "cli/system/machine.h"
#include "cli/system/variables.h"
#include "cli/system/windows/handle.h"

namespace tlview::cli {
namespace {

// Tries names until `create` finds one that is not taken.
template <typename Create>
bool with_unique_name(std::string& pattern, const Create& create) {
  constexpr size_t kRandomCharacters = 6;
  constexpr int kAttempts = 100;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    for (size_t i = pattern.size() - kRandomCharacters; i < pattern.size(); ++i) {
      pattern[i] = hex_digit(random_bits());
    }
    if (create()) return true;
    if (errno != EEXIST) break;
  }
  return false;
}

}  // namespace

std::string temporary_directory() {
  std::error_code ignored;
  return std::filesystem::temp_directory_path(ignored).string();
}

std::string state_directory() { return variable("LOCALAPPDATA"); }

bool make_private_directory(const std::string& path) { return _mkdir(path.c_str()) == 0; }

bool make_unique_directory(std::string& pattern) {
  return with_unique_name(pattern, [&] { return make_private_directory(pattern); });
}

std::FILE* create_unique_file(std::string& pattern, unsigned /*mode*/) {
  int descriptor = -1;
  const bool created = with_unique_name(pattern, [&] {
    descriptor =
        _open(pattern.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return descriptor >= 0;
  });
  return created ? _fdopen(descriptor, "wb") : nullptr;
}

bool flush_to_disk(std::FILE* file) {
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool replace_file(const std::string& from, const std::string& to) {
  return with_errno(MoveFileExA(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING));
}

bool seek(std::FILE* file, uint64_t offset, int origin) {
  return _fseeki64(file, static_cast<int64_t>(offset), origin) == 0;
}

std::time_t modification_time(const std::string& path) {
  struct _stat64 facts = {};
  return _stat64(path.c_str(), &facts) == 0 ? facts.st_mtime : 0;
}

// The lock is the file being open and not shared. It comes second, because a directory that holds
// an open file cannot be renamed.
Result<Descriptor> rename_and_lock(const std::string& from, const std::string& to,
                                   const std::string& lock_name) {
  if (std::rename(from.c_str(), to.c_str()) != 0) return cannot("create " + to);
  Descriptor lock(
      _sopen((to + '/' + lock_name).c_str(), _O_RDWR | _O_CREAT, _SH_DENYRW, _S_IREAD | _S_IWRITE));
  if (!lock) return cannot("write in " + to);
  return lock;
}

Lock lock_on(const std::string& path) {
  return Descriptor::open_to_read(path) || errno == ENOENT ? Lock::kFree : Lock::kHeld;
}

}  // namespace tlview::cli
