#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/diff/symptoms.h"

namespace tlview {

struct Budgets {
  std::array<std::optional<double>, kSymptomLists.size()> counts;  // by Symptom::Kind
  std::optional<double> compiles;
  std::optional<double> compile_seconds;
  const Symptoms* baseline = nullptr;
  std::vector<const Rule*> ignored;  // with all that follows from their findings
};

// One thing that a run is held to.
struct Check {
  std::string name;  // "log", "breaks", "compile_seconds", "baseline"
  bool passed = true;
  std::string message;
  std::optional<double> value;
  std::optional<double> limit;
  std::vector<Finding> findings;  // that made it fail
};

// The first is always that the log is whole. Failures, errors and divergences need a budget or a
// baseline.
std::vector<Check> run_checks(Analyses& analyses, Budgets budgets);
Check check_log_is_whole(Analyses& analyses, bool may_be_empty = false);

// The root causes of the findings that made checks fail, worst first, each with those of the
// findings that follow from it.
struct Culprit {
  Finding root;
  std::vector<const Finding*> consequences;  // within the checks
};
std::vector<Culprit> find_culprits(const std::vector<Check>& checks, Analyses& analyses);

std::string verdict_on(const std::vector<Check>& checks);

}  // namespace tlview
