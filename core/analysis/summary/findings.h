#pragma once

#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"

namespace tlview {

// Those of every analysis: errors first, then by cost.
std::vector<Finding> collect_findings(Analyses& analyses);
// What each of them says that the log cannot tell.
std::vector<std::string> collect_notes(Analyses& analyses);

}  // namespace tlview
