#pragma once

#include <array>
#include <string>

#include "fix/execution.h"

namespace tlview::fix {

enum class TrialOutcome : uint8_t {
  kKept,
  kFailed,
  kTimedOut,
  kFindingRemains,
  kWorse,
  kNoGain,
  kLessCompiled,
  kSlower,
  kResultsDiffer,
  kNotComparable,
};

constexpr auto names_of(TrialOutcome) {
  return std::array{"kept",    "failed",        "timed_out", "finding_remains", "worse",
                    "no_gain", "less_compiled", "slower",    "results_differ",  "not_comparable"};
}

struct Verdict {
  TrialOutcome outcome = TrialOutcome::kKept;
  std::string reason;

  bool is_kept() const { return outcome == TrialOutcome::kKept; }
};

// The same for a finding in every run, however its line has moved.
std::string identity_of(const api::Finding& finding);
// How many of a run's targets are this one.
size_t count_alike(const Execution& execution, const api::Finding& finding);

// Whether `trial` is better than `base`, by all but their results. `least_work` is how much
// has to run in graphs.
Verdict weigh(const Execution& base, const Execution& trial, uint64_t least_work);

}  // namespace tlview::fix
