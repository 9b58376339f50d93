#pragma once

#include <string>
#include <vector>

#include "analysis/ranks/comparison.h"

namespace tlview {

class Analyses;

// Why the compile at which ranks diverge was a recompile; empty if it was none.
std::string cause_of(const Divergence& divergence, Analyses& analyses);
std::string next_step_for(const Divergence& divergence);

// Of the latest run.
std::vector<Finding> rank_findings(Analyses& analyses);

}  // namespace tlview
