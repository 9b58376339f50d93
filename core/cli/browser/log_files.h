#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/files.h"

namespace tlview::cli {

// The files under `paths` that are logs. Anything else in a directory stays out of the page, and
// standard error says so.
Result<std::vector<GivenFile>> log_files(std::span<const std::string> paths);

}  // namespace tlview::cli
