#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "store/log.h"

namespace tlview::cli {

// A file as it was given, before any unpacking, and as far as it was read.
struct GivenFile {
  std::string name;
  std::shared_ptr<Source> source;
  uint64_t bytes = 0;
};

// Reads files, the files anywhere under directories, and "-" for standard input, as one log.
// Several are read at once, by up to TLVIEW_THREADS threads. Lists them in `given`, for a caller
// that passes them on.
Result<std::unique_ptr<Log>> load_paths(std::span<const std::string> paths,
                                        std::vector<GivenFile>* given = nullptr);

// What tells that a file has changed, without reading it.
struct FileState {
  std::filesystem::path path;  // with no links in it
  uint64_t bytes = 0;
  std::filesystem::file_time_type written;

  bool operator==(const FileState&) const = default;
};

// Of all that load_paths would read. Fails for what is no regular file: a pipe, a device or a gist.
Result<std::vector<FileState>> states_of_files(std::span<const std::string> paths);

std::shared_ptr<Source> file_source(std::string path);

// All of a small file.
Result<std::string> read_file(const std::string& path);

}  // namespace tlview::cli
