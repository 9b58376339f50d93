#pragma once

#include <string>
#include <vector>

#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"

// The overview of op traces, and of the logs of XLA and Lazy Tensor Core.
namespace tlview {

// Empty if they hold nothing.
std::string ops_verdict(Analyses& analyses);
std::vector<Finding> ops_findings(Analyses& analyses);
std::vector<std::string> ops_notes(Analyses& analyses);

// Of the first process that has any.
const std::vector<MetricsReport>& metrics_reports(const Processes& processes);

}  // namespace tlview
