#include "cli/output_file.h"

#include <filesystem>
#include <utility>

#include "cli/system/file_system.h"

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
  std::FILE* file = create_unique_file(draft, mode);
  if (file == nullptr) return cannot("write " + path);
  return std::unique_ptr<OutputFile>(new OutputFile(path, std::move(draft), file, overwrite));
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
  if (!is_committed_) std::remove(draft_.c_str());
}

Error OutputFile::fail() {
  if (!error_) error_ = cannot("write " + path_);
  return *error_;
}

Status OutputFile::write(std::string_view bytes) {
  if (error_ || std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) return fail();
  return Done{};
}

Status OutputFile::commit() {
  if (error_ || !flush_to_disk(file_)) return fail();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) return fail();
  if (!overwrite_ && is_taken(path_)) return already_exists(path_);
  if (!replace_file(draft_, path_)) return fail();
  is_committed_ = true;
  return Done{};
}

Status write_file(const std::string& path, std::string_view bytes, unsigned mode, bool overwrite) {
  TL_TRY(const std::unique_ptr<OutputFile> file, OutputFile::create(path, mode, overwrite));
  file->feed(bytes);
  return file->commit();
}

}  // namespace tlview::cli
