#pragma once

#include <string>
#include <vector>

#include "analysis/comm/differences.h"
#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"

// The overview of CommDebugMode dumps. Figures are of the first: every rank counts a collective
// that they run together, so adding them up would mislead.
namespace tlview {

std::string comm_verdict(const Dumps& dumps, const DumpComparison& comparison);
std::vector<Finding> comm_findings(Analyses& analyses);
std::vector<std::string> comm_notes(const Dumps& dumps);

}  // namespace tlview
