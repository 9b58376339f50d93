#include "fix/verdict.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::fix {
namespace {

// A step's time is noisy, so only a clear loss counts.
constexpr double kSlowerRatio = 1.3;
constexpr double kSlowerSeconds = 0.002;
constexpr double kMoreCompiledRatio = 1.25;

uint64_t cost_of(const Measures& measures) {
  return measures.compiles + measures.graph_breaks + measures.eager_frames;
}

std::string describe_changes(const Measures& before, const Measures& after) {
  std::vector<std::string> changes;
  const auto add = [&](std::string_view what, uint64_t Measures::* count) {
    if (before.*count != after.*count)
      changes.push_back(concat(what, " from ", before.*count, " to ", after.*count));
  };
  add("compiles", &Measures::compiles);
  add("graph breaks", &Measures::graph_breaks);
  add("recompiles", &Measures::recompiles);
  add("frames left eager", &Measures::eager_frames);
  if (changes.empty()) add("compiled work", &Measures::work);
  return changes.empty() ? "It changes no count." : concat("It takes ", list_of(changes, 4), '.');
}

const api::Finding* new_error(const Execution& base, const Execution& trial) {
  const auto found = std::ranges::find_if(trial.findings, [&](const api::Finding& each) {
    return each.severity == Severity::kError && each.caused_by.empty() &&
           !is_among(each.rule, base.findings, &api::Finding::rule);
  });
  return found == trial.findings.end() ? nullptr : &*found;
}

}  // namespace

std::string identity_of(const api::Finding& finding) {
  const api::Place& place = finding.user_place;
  return concat(finding.rule, '\n', place ? concat(place->file, '\n', trim(place->code)) : "");
}

size_t count_alike(const Execution& execution, const api::Finding& finding) {
  return std::ranges::count(execution.targets, identity_of(finding), identity_of);
}

Verdict weigh(const Execution& base, const Execution& trial, uint64_t least_work) {
  const Measures& before = base.measures;
  const Measures& after = trial.measures;
  if (after.work < least_work) {
    return {TrialOutcome::kLessCompiled,
            concat("Only ", after.work * 100 / std::max(before.work, least_work),
                   "% as much work runs in graphs.")};
  }
  if (after.succeeded && !before.succeeded)
    return {TrialOutcome::kKept, "The program no longer fails."};

  const std::string changes = describe_changes(before, after);
  if (const api::Finding* error = new_error(base, trial))
    return {TrialOutcome::kWorse, "It brings on an error. " + error->message};
  if (cost_of(after) > cost_of(before) || after.recompiles > before.recompiles)
    return {TrialOutcome::kWorse, changes};
  if (cost_of(after) == cost_of(before) &&
      static_cast<double>(after.work) <= kMoreCompiledRatio * static_cast<double>(before.work))
    return {TrialOutcome::kNoGain, changes};
  if (before.step_seconds && after.step_seconds &&
      *after.step_seconds > kSlowerRatio * *before.step_seconds + kSlowerSeconds) {
    return {TrialOutcome::kSlower, concat("A step takes ", format_seconds(*after.step_seconds),
                                          ", not ", format_seconds(*before.step_seconds), '.')};
  }
  return {TrialOutcome::kKept, changes};
}

}  // namespace tlview::fix
