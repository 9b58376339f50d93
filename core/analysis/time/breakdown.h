#pragma once

#include <string>
#include <vector>

#include "analysis/time/phases.h"

namespace tlview {

struct TimeShare {
  double forward = 0;
  double backward = 0;

  double total() const { return forward + backward; }
  void add(double seconds, bool is_backward) { (is_backward ? backward : forward) += seconds; }
};

// Where the time went. Each list is costliest first and counts a second once. Functions and phases
// both add up to the total, which is that of the metrics; the timeline only says how to divide it.
struct TimeBreakdown {
  struct OfFunction {
    TimeShare time;
    std::vector<const Compile*> compiles;  // none for the work of an export
  };
  struct OfPhase {
    TimeShare time;
    Phase phase = Phase::kOther;
  };
  struct OfPass {
    TimeShare time;
    std::string_view name;
    Phase phase = Phase::kOther;
    size_t count = 0;
  };

  TimeShare time;
  std::vector<OfFunction> functions;
  std::vector<OfPhase> phases;
  std::vector<OfPass> passes;
  size_t spans = 0;
  std::vector<std::string> notes;
};

TimeBreakdown break_down_time(const Processes& processes);

}  // namespace tlview
