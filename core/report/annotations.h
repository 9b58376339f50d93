#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/check/check.h"

namespace tlview {

// GitHub Actions' commands that mark each failed check, and the lines behind it. GitHub wants paths
// from the top of the repository, which is where `root` is in the log's paths.
std::string github_annotations(const std::vector<Check>& checks, std::string_view root);

}  // namespace tlview
