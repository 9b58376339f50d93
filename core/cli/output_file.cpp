#include "cli/output_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>

#include "base/text.h"

namespace tlview::cli {
namespace {

bool is_taken(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

Error already_exists(const std::string& path) {
  return {path + " exists. Choose another name, or add --force."};
}

}  // namespace

Result<std::unique_ptr<OutputFile>> OutputFile::create(const std::string& path, unsigned mode,
                                                       bool overwrite) {
  if (!overwrite && is_taken(path)) return already_exists(path);
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored)) {
    return Error{path + " is not a regular file, and will not be replaced."};
  }
  // Hidden, so that a directory of logs reads the same while it is being written.
  const std::filesystem::path destination(path);
  std::string draft = (destination.parent_path() / ".tlview-XXXXXX").string();
  const HeldInterrupts until_draft_is_known;
  const int descriptor = mkstemp(draft.data());
  std::FILE* file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
  if (file == nullptr) return Error{concat("Cannot write ", path, ": ", std::strerror(errno), ".")};
  fchmod(descriptor, mode);  // where this fails, as on FAT, the file stays private
  return std::unique_ptr<OutputFile>(new OutputFile(path, std::move(draft), file, overwrite));
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!is_committed_) std::remove(draft_.c_str());
}

Error OutputFile::fail() {
  if (!error_) error_ = Error{concat("Cannot write ", path_, ": ", std::strerror(errno), ".")};
  return *error_;
}

Status OutputFile::write(std::string_view bytes) {
  if (error_ || std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) return fail();
  return Done{};
}

Status OutputFile::commit() {
  // A network file system may report a full disk only now.
  if (error_ || std::fflush(file_) != 0 || (fsync(fileno(file_)) != 0 && errno != EINVAL))
    return fail();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) return fail();
  if (!overwrite_ && is_taken(path_)) return already_exists(path_);
  if (std::rename(draft_.c_str(), path_.c_str()) != 0) return fail();
  is_committed_ = true;
  return Done{};
}

Status write_file(const std::string& path, std::string_view bytes, unsigned mode, bool overwrite) {
  const Result<std::unique_ptr<OutputFile>> file = OutputFile::create(path, mode, overwrite);
  if (!file) return file.error();
  (*file)->feed(bytes);
  return (*file)->commit();
}

}  // namespace tlview::cli
