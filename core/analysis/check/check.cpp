#include "analysis/check/check.h"

#include <algorithm>
#include <set>

#include "analysis/common/analyses.h"
#include "analysis/common/outcome.h"
#include "analysis/problems/problems.h"
#include "analysis/summary/findings.h"
#include "analysis/summary/gaps.h"
#include "analysis/summary/overview.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

// Other output between the records, or a timing event that is lost, hides nothing that is checked.
bool hides_records(const Problem& problem) {
  return problem.kind != "foreign_line" && problem.kind != "bad_event";
}

std::optional<std::string> why_incomplete(Analyses& analyses, bool may_be_empty) {
  for (const auto& [input, problem] : find_problems(analyses.log()).first) {
    if (!hides_records(problem)) continue;
    return concat(code(input->name), problem.line != 0 ? concat(", line ", problem.line) : "", ": ",
                  problem.message);
  }
  if (analyses.compiles().empty() && !may_be_empty)
    return "It has no compile, so there is nothing to check.";
  for (const Compile* compile : analyses.compiles()) {
    if (outcome_of(*compile) == Outcome::kUnfinished) {
      return concat("It ends during the compile of ", code(compile->title()), " [", compile->key(),
                    "].");
    }
  }
  return std::nullopt;
}

bool is_ignored(const Symptom& symptom, const Budgets& budgets) {
  return is_among(symptom.finding.advice.rule, budgets.ignored) ||
         is_among(symptom.root_finding().advice.rule, budgets.ignored);
}

bool can_be_fixed(const Symptom& symptom) {
  return !symptom.root_finding().advice.is(RuleRole::kNeeded);
}

Check check_count(Analyses& analyses, const Symptoms& symptoms, size_t kind,
                  const Budgets& budgets) {
  const double limit = budgets.counts[kind].value_or(0);
  Check check = {.name = kSymptomLists[kind], .limit = limit};
  const auto wanted = static_cast<Symptom::Kind>(kind);
  // Console output shows a failure that the program does not catch, which is the kind that matters.
  const bool may_be_unlogged =
      wanted == Symptom::Kind::kBreak || wanted == Symptom::Kind::kRecompile;
  if (const std::optional<Gap> gap =
          may_be_unlogged ? gap_in(analyses, check.name) : std::nullopt) {
    check.passed = false;
    check.message = gap->message;
    return check;
  }
  std::vector<Symptom> counted =
      those_where(symptoms.all, [&](auto& each) { return each.kind == wanted; });
  const size_t ignored =
      std::erase_if(counted, [&](auto& each) { return is_ignored(each, budgets); });
  const std::vector<Symptom> fixable = those_where(counted, can_be_fixed);
  check.value = static_cast<double>(counted.size());
  check.passed = check.value <= limit || fixable.empty();
  check.message = concat(
      count_of_kind(wanted, counted.size()), ", of ", format_count(static_cast<uint64_t>(limit)),
      " allowed", check.passed && check.value > limit ? ", but there is nothing to fix" : "",
      ignored != 0 ? concat(", and ", format_count(ignored), " ignored") : "", '.');
  if (!check.passed) check.findings = map_each(fixable, &Symptom::finding);
  return check;
}

// Beyond one for each function, compiles come of graph breaks and recompiles.
Check check_compiles(Analyses& analyses, const Symptoms& symptoms, const Budgets& budgets) {
  const Overview overview = make_overview(analyses);
  const double limit = budgets.compiles.value_or(0);
  const auto count = static_cast<double>(overview.counts.compiles);
  Check check = {.name = "compiles",
                 .passed = count <= limit,
                 .message = concat(count_of(overview.counts.compiles, "compile"), ", of ",
                                   format_count(static_cast<uint64_t>(limit)), " allowed."),
                 .value = count,
                 .limit = limit};
  if (!all_logged(analyses.processes(), Topic::kMetrics)) {
    check.passed = false;
    check.message = "This log may not show every compile. `TORCH_TRACE=dir` records them all.";
  }
  if (count <= limit) return check;
  for (const Symptom& each : symptoms.all) {
    const bool adds_one =
        each.kind == Symptom::Kind::kBreak || each.kind == Symptom::Kind::kRecompile;
    if (adds_one && !is_ignored(each, budgets)) check.findings.push_back(each.finding);
  }
  if (check.findings.empty()) {
    const auto title = [](const Compile* compile) { return code(compile->title()); };
    check.message +=
        concat(" It compiled ", list_of(write_each(analyses.compiles(), title), 5), '.');
  }
  return check;
}

Check check_time(Analyses& analyses, double limit) {
  Check check = {.name = "compile_seconds", .limit = limit};
  for (const Compile* compile : analyses.compiles()) add_seconds(check.value, compile->seconds());
  check.passed = check.value && *check.value <= limit;
  check.message = check.value ? concat("Compiling took ", format_seconds(*check.value), ", of ",
                                       format_seconds(limit), " allowed.")
                              : "This log has no compile times. `TORCH_TRACE=dir` records them.";
  return check;
}

Check check_baseline(Analyses& analyses, const Symptoms& symptoms, const Budgets& budgets) {
  SymptomChanges changes = SymptomChanges::between(*budgets.baseline, symptoms);
  const size_t passed_over = std::erase_if(changes.added, [&](const Symptom* each) {
    return is_ignored(*each, budgets) || !can_be_fixed(*each);
  });
  Check check = {
      .name = "baseline",
      .passed = changes.added.empty(),
      .message = changes.added.empty()
                     ? concat("Nothing ", passed_over != 0 ? "that counts " : "",
                              "is new since the baseline.")
                     : concat("New since the baseline: ", count_by_kind(changes.added), '.'),
      .value = static_cast<double>(changes.added.size()),
      .limit = 0,
      .findings = map_each(changes.added, &Symptom::finding)};
  // All that the baseline has of a kind may be fixed, or else no longer logged.
  for (const Symptom* gone : changes.removed) {
    if (const std::optional<Gap> gap =
            gap_in(analyses, kSymptomLists[static_cast<size_t>(gone->kind)])) {
      check.passed = false;
      check.message += ' ' + gap->message;
      return check;
    }
  }
  if (!changes.removed.empty())
    check.message += concat(" Fixed: ", count_by_kind(changes.removed), '.');
  return check;
}

}  // namespace

Check check_log_is_whole(Analyses& analyses, bool may_be_empty) {
  const std::optional<std::string> reason = why_incomplete(analyses, may_be_empty);
  return {"log", !reason,
          reason ? "The log is incomplete. " + *reason
                 : concat("The log is whole, with ",
                          count_of(analyses.compiles().size(), "compile"), '.')};
}

std::vector<Check> run_checks(Analyses& analyses, Budgets budgets) {
  const Symptoms symptoms = Symptoms::of(analyses);
  // A function that failed to compile has no breaks or recompiles, and so keeps any other budget.
  std::vector<Symptom::Kind> always = {Symptom::Kind::kFailure, Symptom::Kind::kDivergence};
  if (is_among(Symptom::Kind::kError, symptoms.all, &Symptom::kind))
    always.push_back(Symptom::Kind::kError);
  for (const Symptom::Kind kind : always) {
    std::optional<double>& limit = budgets.counts[static_cast<size_t>(kind)];
    if (!limit && budgets.baseline == nullptr) limit = 0;
  }
  std::vector<Check> checks = {check_log_is_whole(analyses, budgets.compiles == 0)};
  for (size_t kind = 0; kind < budgets.counts.size(); ++kind) {
    if (budgets.counts[kind]) checks.push_back(check_count(analyses, symptoms, kind, budgets));
  }
  if (budgets.compiles) checks.push_back(check_compiles(analyses, symptoms, budgets));
  if (budgets.compile_seconds) checks.push_back(check_time(analyses, *budgets.compile_seconds));
  if (budgets.baseline != nullptr) checks.push_back(check_baseline(analyses, symptoms, budgets));
  return checks;
}

std::vector<Culprit> find_culprits(const std::vector<Check>& checks, Analyses& analyses) {
  Grouped<std::string_view, Culprit> by_root;
  for (const Finding& each : analyses.get<collect_findings>()) {
    if (each.is_root()) by_root.of(each.id, {each});
  }
  std::set<std::string> blamed;
  std::set<std::pair<std::string_view, std::string_view>> listed;
  for (const Check& check : checks) {
    for (const Finding& each : check.findings) {
      const std::string& id = each.is_root() ? each.id : each.caused_by;
      Culprit& culprit = by_root.of(id, {each});  // the summary lacks some divergences
      blamed.insert(id);
      if (!each.is_root() && listed.emplace(each.id, each.message).second)
        culprit.consequences.push_back(&each);
    }
  }
  std::vector<Culprit> culprits = std::move(by_root.items);
  std::erase_if(culprits, [&](const Culprit& each) { return !blamed.contains(each.root.id); });
  std::ranges::stable_sort(culprits, {}, [](const Culprit& each) { return each.root.severity; });
  for (Culprit& each : culprits)
    std::ranges::stable_sort(each.consequences, {}, &Finding::severity);
  return culprits;
}

std::string verdict_on(const std::vector<Check>& checks) {
  const auto failed = std::ranges::count(checks, false, &Check::passed);
  return failed == 0 ? concat("Passed ", count_of(checks.size(), "check"), '.')
                     : concat("Failed ", failed, " of ", count_of(checks.size(), "check"), '.');
}

}  // namespace tlview
