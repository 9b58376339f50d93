#include "cli/files.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <future>
#include <set>
#include <thread>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/github/gists.h"
#include "cli/progress.h"
#include "cli/system/file_system.h"
#include "cli/system/variables.h"
#include "gist/gist.h"
#include "importers/loader.h"
#include "importers/other_files.h"

namespace tlview::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStandardInput = "-";

struct FileCloser {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

Error system_error() { return {concat(std::strerror(errno), ".")}; }

Result<size_t> read_next(std::FILE* file, std::span<char> buffer) {
  const size_t size = std::fread(buffer.data(), 1, buffer.size(), file);
  if (std::ferror(file) != 0) return system_error();
  return size;
}

Result<size_t> read_at(std::FILE* file, uint64_t offset, std::span<char> buffer) {
  if (!seek(file, offset, SEEK_SET)) return system_error();
  return read_next(file, buffer);
}

// Opens the file for each read: a job can have more ranks than a process may have open files.
class FileSource final : public Source {
 public:
  explicit FileSource(std::string path) : path_(std::move(path)) {}

  Result<size_t> read(uint64_t offset, std::span<char> buffer) override {
    const File file(std::fopen(path_.c_str(), "rb"));
    if (!file) return system_error();
    return read_at(file.get(), offset, buffer);
  }

 private:
  std::string path_;
};

// A pipe cannot be read twice, so its bytes are kept in a temporary file that has no name.
class SpooledSource final : public Source {
 public:
  Status append(std::string_view bytes) {
    if (!spool_ || !seek(spool_.get(), 0, SEEK_END) ||
        std::fwrite(bytes.data(), 1, bytes.size(), spool_.get()) != bytes.size()) {
      return Error{"Cannot keep a temporary copy: " + system_error().message};
    }
    return Done{};
  }

  Result<size_t> read(uint64_t offset, std::span<char> buffer) override {
    return read_at(spool_.get(), offset, buffer);
  }

 private:
  File spool_{std::tmpfile()};
};

bool is_environment(const fs::path& folder) {
  std::error_code ignored;
  return holds_no_logs(folder.filename().string()) || fs::exists(folder / "pyvenv.cfg", ignored) ||
         fs::exists(folder / "conda-meta", ignored);
}

// A folder below that cannot be read is listed, so that opening it gives the reason.
std::error_code add_files_under(const fs::path& folder, std::vector<std::string>& files) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
       entry.increment(error)) {
    std::error_code unknown;
    const fs::path& path = entry->path();
    if (path.filename().string().starts_with('.')) continue;
    if (entry->is_directory(unknown) && !entry->is_symlink(unknown)) {
      if (!is_environment(path) && add_files_under(path, files)) files.push_back(path.string());
    } else if (entry->is_regular_file(unknown) || unknown == std::errc::permission_denied) {
      files.push_back(path.string());
    }
  }
  return error;
}

Result<std::vector<std::string>> files_under(const std::string& directory) {
  std::vector<std::string> files;
  if (const std::error_code error = add_files_under(directory, files))
    return Error{concat(directory, ": ", error.message(), ".")};
  if (files.empty()) {
    return Error{directory + " is empty. PyTorch writes a log there only when torch.compile runs."};
  }
  std::ranges::sort(files);
  return files;
}

// Each file once, however often and by whatever path it is named.
Result<std::vector<std::string>> expand(std::span<const std::string> paths) {
  std::vector<std::string> files;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    std::error_code error;
    Result<std::vector<std::string>> named = std::vector{path};
    const bool is_local = path != kStandardInput && !gist::id_in(path);
    if (is_local && fs::is_directory(path, error)) named = files_under(path);
    if (error) return Error{concat(path, ": ", error.message(), ".")};
    if (!named) return named;
    for (std::string& file : *named) {
      const fs::path real = fs::canonical(file, error);
      if (seen.insert(error ? fs::path(file) : real).second) files.push_back(std::move(file));
    }
  }
  return files;
}

std::optional<uint64_t> regular_size(const std::string& path) {
  std::error_code error;
  const uint64_t size = fs::file_size(path, error);
  return error || path == kStandardInput ? std::nullopt : std::optional(size);
}

Status stream_gist(const std::string& id, Loader& loader, std::vector<GivenFile>& given) {
  TL_TRY(const std::vector<DownloadedFile> files, download_gist(id));
  for (const DownloadedFile& file : files) {
    const auto source = std::make_shared<MemorySource>(file.bytes);
    const std::unique_ptr<ChunkSink> sink = loader.open(file.name, source);
    sink->feed(file.bytes);
    sink->finish();
    given.push_back({file.name, source, file.bytes.size()});
  }
  return Done{};
}

Status stream(const std::string& path, Loader& loader, Progress& progress,
              std::vector<GivenFile>& given) {
  if (const std::optional<std::string> id = gist::id_in(path))
    return stream_gist(*id, loader, given);
  const bool is_stdin = path == kStandardInput;
  const std::string name = is_stdin ? "(standard input)" : path;
  const File file(is_stdin ? stdin : std::fopen(path.c_str(), "rb"));
  if (!file) {
    loader.refuse(name, system_error());
    return Done{};
  }
  const auto spool = regular_size(path) ? nullptr : std::make_shared<SpooledSource>();
  GivenFile read = {name,
                    spool ? std::shared_ptr<Source>(spool) : std::make_shared<FileSource>(path)};
  const std::unique_ptr<ChunkSink> sink = loader.open(name, read.source);
  std::string chunk(kChunkBytes, '\0');
  for (bool wanted = true; wanted;) {
    const Result<size_t> size = read_next(file.get(), chunk);
    if (!size) return Error{concat(name, ": ", size.error().message)};
    const std::string_view bytes(chunk.data(), *size);
    TL_CHECK(spool ? spool->append(bytes) : Done{});
    wanted = !bytes.empty() && sink->feed(bytes);
    progress.advance(bytes.size());
    read.bytes += bytes.size();
  }
  sink->finish();
  given.push_back(std::move(read));
  return Done{};
}

// Files that follow one another, and what has been read of them.
struct Batch {
  std::span<const std::string> files;
  Loader loader;
  std::vector<GivenFile> given;
  Status status = Done{};

  void read(Progress& progress) {
    for (const std::string& file : files) {
      if (status) status = stream(file, loader, progress, given);
    }
  }
};

Result<size_t> thread_count() {
  constexpr unsigned kMostByDefault = 16;
  const std::string setting = variable("TLVIEW_THREADS");
  if (setting.empty())
    return size_t{std::clamp(std::thread::hardware_concurrency(), 1U, kMostByDefault)};
  const size_t count = parse_integer<uint8_t>(setting).value_or(0);
  if (count == 0)
    return Error{concat("TLVIEW_THREADS takes a number from 1 to 255, not ", code(setting), ".")};
  return count;
}

// Several for each thread, to even out their work. Not one for each file: the files of a batch keep
// one copy of the strings that they have in common.
std::vector<Batch> make_batches(std::span<const std::string> files, size_t threads) {
  constexpr size_t kBatchesPerThread = 4;
  std::vector<Batch> batches(threads == 1 ? 1
                                          : std::min(files.size(), threads * kBatchesPerThread));
  for (size_t index = 0; index < batches.size(); ++index) {
    batches[index].files = files.first(files.size() / (batches.size() - index));
    files = files.subspan(batches[index].files.size());
  }
  return batches;
}

void read_batches(std::span<Batch> batches, size_t threads, Progress& progress) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < batches.size(); index = next++)
      batches[index].read(progress);
  };
  // Where no thread can be started, as under a job's limits, the work is left for get().
  std::vector<std::future<void>> helpers(threads - 1);
  for (std::future<void>& helper : helpers)
    helper = std::async(std::launch::async | std::launch::deferred, work);
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace

Result<std::unique_ptr<Log>> load_paths(std::span<const std::string> paths,
                                        std::vector<GivenFile>* given) {
  TL_TRY(const std::vector<std::string> files, expand(paths));
  uint64_t total = 0;
  for (const std::string& file : files) total += regular_size(file).value_or(0);

  TL_TRY(const size_t allowed, thread_count());
  const bool has_gist = std::ranges::any_of(
      files, [](const std::string& file) { return gist::id_in(file).has_value(); });
  const size_t threads = has_gist ? 1 : std::clamp<size_t>(files.size(), 1, allowed);

  Progress progress(total);
  std::vector<Batch> batches = make_batches(files, threads);
  read_batches(batches, threads, progress);
  Loader loader;
  for (Batch& batch : batches) {
    TL_CHECK(batch.status);
    loader.absorb(std::move(batch.loader));
    if (given != nullptr) append(*given, std::move(batch.given));
  }
  return loader.finish();
}

Result<std::vector<FileState>> states_of_files(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (path == kStandardInput || gist::id_in(path) || fs::is_other(path, ignored) ||
        path.find('\0') != kNotFound)
      return Error{concat(path, " is not a file or a directory. Save the log in one.")};
  }
  TL_TRY(const std::vector<std::string> files, expand(paths));
  return map_each(files, [](const std::string& file) {
    std::error_code ignored;  // reading it gives the reason
    return FileState{fs::canonical(file, ignored), fs::file_size(file, ignored),
                     fs::last_write_time(file, ignored)};
  });
}

std::shared_ptr<Source> file_source(std::string path) {
  return std::make_shared<FileSource>(std::move(path));
}

Result<std::string> read_file(const std::string& path) {
  constexpr size_t kMaxBytes = 20'000'000;
  const File file(std::fopen(path.c_str(), "rb"));
  std::string text(kMaxBytes + 1, '\0');
  const Result<size_t> size = file ? read_next(file.get(), text) : system_error();
  if (!size) return Error{concat(path, ": ", size.error().message)};
  if (*size > kMaxBytes)
    return Error{concat(path, " is over the limit of ", format_bytes(kMaxBytes), ".")};
  text.resize(*size);
  return text;
}

}  // namespace tlview::cli
