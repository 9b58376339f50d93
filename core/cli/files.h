#pragma once

#include <memory>
#include <span>
#include <string>

#include "model/log.h"

namespace tlview::cli {

// Reads files, the files anywhere under directories, and "-" for standard input, as one log.
Result<std::unique_ptr<Log>> load_paths(std::span<const std::string> paths);

// All of a small file.
Result<std::string> read_file(const std::string& path);

}  // namespace tlview::cli
