#include "cli/files.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <future>
#include <set>
#include <thread>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/file_feeding.h"
#include "cli/github/gists.h"
#include "cli/open_file.h"
#include "cli/progress.h"
#include "cli/system/file_system.h"
#include "cli/system/variables.h"
#include "gist/gist.h"
#include "importers/loader.h"
#include "importers/other_files.h"
#include "io/windowed_source.h"

namespace tlview::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStandardInput = "-";

// Opens the file for each read: a job can have more ranks than a process may have open files.
class FileSource final : public WindowedSource {
 public:
  explicit FileSource(std::string path) : WindowedSource(kWindowBytes), path_(std::move(path)) {}

 private:
  static constexpr size_t kWindowBytes = size_t{32} << 10U;

  Result<size_t> read_directly(uint64_t offset, std::span<char> buffer) override {
    const File file = open_for_reading(path_);
    if (!file) return system_error();
    return read_at(file.get(), offset, buffer);
  }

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

// The core takes a file's name apart at its slashes, which Windows accepts too.
std::string with_slashes(std::string path) {
  std::ranges::replace(path, static_cast<char>(fs::path::preferred_separator), '/');
  return path;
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
      if (!is_environment(path) && add_files_under(path, files))
        files.push_back(with_slashes(path.string()));
    } else if (entry->is_regular_file(unknown) || unknown == std::errc::permission_denied) {
      files.push_back(with_slashes(path.string()));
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
    const bool is_local = path != kStandardInput && !gist::id_in(path);
    Result<std::vector<std::string>> named = std::vector{with_slashes(path)};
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

// What the threads that read a log share.
struct Reading {
  Progress progress;
  uint64_t bytes = 0;
  size_t threads = 1;

  // Its share of them. Beyond four, they would wait for the part that goes in order.
  size_t threads_for(uint64_t size) const {
    constexpr size_t kMostForOneFile = 4;
    return std::clamp<size_t>((threads * size + bytes / 2) / std::max<uint64_t>(bytes, 1), 1,
                              kMostForOneFile);
  }
};

Status stream(const std::string& path, Loader& loader, Reading& reading,
              std::vector<GivenFile>& given) {
  if (const std::optional<std::string> id = gist::id_in(path))
    return stream_gist(*id, loader, given);
  const bool is_stdin = path == kStandardInput;
  const std::string name = is_stdin ? "(standard input)" : path;
  const File file = is_stdin ? File(stdin) : open_for_reading(path);
  if (!file) {
    loader.refuse(name, system_error());
    return Done{};
  }
  const std::optional<uint64_t> size = regular_size(path);
  const auto spool = size ? nullptr : std::make_shared<SpooledSource>();
  GivenFile read = {name,
                    spool ? std::shared_ptr<Source>(spool) : std::make_shared<FileSource>(path)};
  const std::unique_ptr<ChunkSink> sink = loader.open(name, read.source);
  const auto take = [&](std::string_view bytes) -> Result<bool> {
    TL_CHECK(spool ? spool->append(bytes) : Done{});
    reading.progress.advance(bytes.size());
    read.bytes += bytes.size();
    return !bytes.empty() && sink->feed(bytes);
  };
  const Status fed =
      feed_file(file.get(), path, *sink, reading.threads_for(size.value_or(0)), take);
  if (!fed) return Error{concat(name, ": ", fed.error().message)};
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

  void read(Reading& reading) {
    for (const std::string& file : files) {
      if (status) status = stream(file, loader, reading, given);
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

void read_batches(std::span<Batch> batches, size_t threads, Reading& reading) {
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < batches.size(); index = next++)
      batches[index].read(reading);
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

  Reading reading = {Progress(total), total, allowed};
  std::vector<Batch> batches = make_batches(files, threads);
  read_batches(batches, threads, reading);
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
  const File file = open_for_reading(path);
  std::string text(kMaxBytes + 1, '\0');
  const Result<size_t> size = file ? read_next(file.get(), text) : system_error();
  if (!size) return Error{concat(path, ": ", size.error().message)};
  if (*size > kMaxBytes)
    return Error{concat(path, " is over the limit of ", format_bytes(kMaxBytes), ".")};
  text.resize(*size);
  return text;
}

}  // namespace tlview::cli
