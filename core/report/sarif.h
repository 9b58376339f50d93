#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/check/check.h"

namespace tlview {

// SARIF 2.1.0, with a result for each culprit. Code scanning refuses a result that has no place, so
// such a one is put on `log_file`.
std::string sarif_log(const std::vector<Check>& checks, const std::vector<Culprit>& culprits,
                      std::string_view root, std::string_view log_file);

}  // namespace tlview
