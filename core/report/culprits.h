#pragma once

#include <string>
#include <string_view>

#include "analysis/check/check.h"

// What the reports that put a culprit on its line have in common.
namespace tlview {

// Plain text: its message, what it leads to, and its first remedy.
std::string describe_culprit(const Culprit& culprit);

// From the top of the repository, which is where `root` is in the log's paths. A file that is
// elsewhere keeps its path.
std::string_view path_in_repository(std::string_view file, std::string_view root);

}  // namespace tlview
