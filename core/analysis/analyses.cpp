#include "analysis/analyses.h"

#include <algorithm>

namespace tlview {

Analyses::Analyses(const Log& log, Processes processes)
    : log_(log), processes_(std::move(processes)) {
  for (const Process* process : processes_) {
    for (const Compile& compile : process->compiles) compiles_.push_back(&compile);
  }
}

const std::vector<BreakSite>& Analyses::breaks() {
  if (!breaks_) breaks_ = find_breaks(processes_);
  return *breaks_;
}

const std::vector<Finding>& Analyses::findings() {
  if (findings_) return *findings_;
  std::vector<Finding>& findings = findings_.emplace();
  for (const BreakSite& site : breaks()) findings.push_back(to_finding(site));
  if (const Problems problems = find_problems(log_); problems.count != 0) {
    findings.push_back(to_finding(problems));
  }
  std::ranges::stable_sort(findings, [](const Finding& left, const Finding& right) {
    return left.severity != right.severity ? left.severity < right.severity
                                           : left.seconds > right.seconds;
  });
  return findings;
}

}  // namespace tlview
