#pragma once

#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"

namespace tlview {

// What one analysis adds to the summary of a log that has its facet.
struct Contribution {
  std::optional<Facet> needs;
  std::vector<Finding> (*findings)(Analyses&) = nullptr;
  std::vector<std::string> (*notes)(Analyses&) = nullptr;  // what the log cannot tell
};

std::vector<Contribution> contributions_to(const Analyses& analyses);

}  // namespace tlview
