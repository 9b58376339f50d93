#include "cli/report_directory.h"

#include <algorithm>
#include <vector>

#include "base/text.h"

namespace tlview::cli {
namespace {

namespace fs = std::filesystem;

// Gathers small pieces, and passes them to the thread that writes.
class ReportFile final : public ChunkSink {
 public:
  ReportFile(BackgroundWriter& writer, fs::path draft, std::string name)
      : writer_(writer),
        file_(std::make_shared<BackgroundWriter::Target>(
            BackgroundWriter::Target{std::move(draft), std::move(name)})) {}
  ReportFile(const ReportFile&) = delete;
  ReportFile& operator=(const ReportFile&) = delete;
  ~ReportFile() override { finish(); }

  bool feed(std::string_view chunk) override {
    constexpr size_t kPieceBytes = size_t{64} << 10U;
    piece_ += chunk;
    if (piece_.size() >= kPieceBytes) writer_.add({file_, std::exchange(piece_, {}), false});
    return !writer_.has_failed();
  }
  void finish() override {
    if (file_) writer_.add({std::exchange(file_, nullptr), std::move(piece_), true});
  }

 private:
  BackgroundWriter& writer_;
  std::shared_ptr<BackgroundWriter::Target> file_;
  std::string piece_;
};

// Either as it is named, or where its links lead.
bool lies_in(const fs::path& file, const fs::path& directory) {
  std::error_code ignored;
  for (fs::path path :
       {fs::absolute(file, ignored).lexically_normal(), fs::canonical(file, ignored)}) {
    for (; path.has_relative_path(); path = path.parent_path()) {
      if (fs::equivalent(path, directory, ignored)) return true;
    }
  }
  return false;
}

// All of `from` but the scratch folders that are in use.
Status move_entries(const fs::path& from, const fs::path& to, const std::vector<fs::path>& kept) {
  std::error_code error;
  const std::vector<fs::path> entries(fs::directory_iterator(from, error), {});
  for (const fs::path& entry : entries) {
    const auto is_entry = [&](const fs::path& path) { return path.filename() == entry.filename(); };
    if (!error && std::ranges::none_of(kept, is_entry))
      fs::rename(entry, to / entry.filename(), error);
  }
  if (error)
    return Error{concat("Cannot move the files of ", from.string(), ": ", error.message(), ".")};
  return Done{};
}

}  // namespace

Status ReportDirectory::check(const std::string& path, bool overwrite,
                              std::span<const std::string> inputs) {
  std::error_code ignored;
  const fs::path named =
      fs::path(path).has_filename() ? fs::path(path) : fs::path(path).parent_path();
  const fs::file_status status = fs::symlink_status(named, ignored);
  if (!fs::exists(status)) return Done{};
  if (!overwrite)
    return Error{path + " already exists. Add --overwrite, or choose another with -o."};
  if (!fs::is_directory(status)) {
    return Error{path + " is a file or a link, and --overwrite replaces only a directory."};
  }
  for (const std::string& input : inputs) {
    if (lies_in(input == "-" ? "/dev/stdin" : input, path)) {
      return Error{concat("Replacing ", path, " would delete the log ", input,
                          ". Choose another directory with -o.")};
    }
  }
  if (lies_in(fs::current_path(ignored), path) || fs::equivalent(path, "/", ignored)) {
    return Error{
        concat("Replacing ", path, " would delete the working directory. Choose another with -o.")};
  }
  return Done{};
}

Result<std::unique_ptr<ReportDirectory>> ReportDirectory::create(const std::string& path) {
  std::error_code error;
  const bool is_new = !fs::exists(path, error);
  fs::create_directories(path, error);
  if (error) return Error{concat("Cannot create ", path, ": ", error.message(), ".")};
  TL_TRY(ScratchDirectory draft, ScratchDirectory::create_in(path));
  return std::unique_ptr<ReportDirectory>(new ReportDirectory(path, std::move(draft), is_new));
}

ReportDirectory::~ReportDirectory() {
  static_cast<void>(writer_.finish());
  draft_.reset();
  std::error_code if_not_empty;
  if (is_new_) fs::remove(path_, if_not_empty);
}

std::unique_ptr<ChunkSink> ReportDirectory::open(const std::string& path) {
  if (HeldInterrupts::is_one_waiting()) writer_.fail({"Interrupted."});
  return std::make_unique<ReportFile>(writer_, fs::path(draft_->path()) / path,
                                      (path_ / path).string());
}

Status ReportDirectory::commit() {
  TL_CHECK(writer_.finish());
  TL_TRY(const ScratchDirectory old, ScratchDirectory::create_in(path_.string()));
  Status moved = move_entries(path_, old.path(), {draft_->path(), old.path()});
  if (moved) return move_entries(draft_->path(), path_, {});
  const Status restored = move_entries(old.path(), path_, {});
  return restored ? moved : restored;
}

}  // namespace tlview::cli
