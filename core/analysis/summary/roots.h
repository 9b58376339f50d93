#pragma once

#include <vector>

#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"

namespace tlview {

// Links each finding to its root cause. A root is then as severe as the worst that follows from
// it, and a consequence has no remedy but its root's. docs/reference/findings.md says what owns
// what.
void link_to_roots(std::vector<Finding>& findings, Analyses& analyses);

}  // namespace tlview
