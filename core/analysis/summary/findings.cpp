#include "analysis/summary/findings.h"

#include <algorithm>

#include "analysis/summary/registry.h"

namespace tlview {

std::vector<Finding> collect_findings(Analyses& analyses) {
  std::vector<Finding> findings;
  for (const Contribution& each : contributions_to(analyses))
    std::ranges::move(each.findings(analyses), std::back_inserter(findings));
  std::ranges::stable_sort(findings, [](const Finding& left, const Finding& right) {
    return left.severity != right.severity ? left.severity < right.severity
                                           : left.seconds > right.seconds;
  });
  return findings;
}

}  // namespace tlview
