#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/check/check.h"

namespace tlview {

// GitHub Actions' commands that mark the worst culprits' lines, and then the failed checks.
std::string github_annotations(const std::vector<Check>& checks,
                               const std::vector<Culprit>& culprits, std::string_view root);

}  // namespace tlview
