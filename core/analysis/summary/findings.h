#pragma once

#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"

namespace tlview {

// Those of every analysis: errors first, then by cost.
std::vector<Finding> collect_findings(Analyses& analyses);

}  // namespace tlview
