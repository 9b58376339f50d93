#include <map>

#include "fix/report.h"
#include "support.h"

namespace tlview::test {
namespace {

using fix::TrialOutcome;

// What a run with some edits comes to. Each finding is a letter, and so is its one remedy.
struct Scene {
  std::string findings;
  uint64_t breaks = 0;
  uint64_t work = 100;
  int result = 0;
  bool succeeds = true;
  std::optional<double> step_seconds;
  bool is_timed_out = false;
};

// A draft is the letters of its remedies, in their order.
class Stage final : public fix::Workbench {
 public:
  explicit Stage(std::map<std::string, Scene> scenes) : scenes_(std::move(scenes)) {}

  size_t runs = 0;
  size_t most_runs = 40;
  bool is_random = false;

  fix::Fix fix() { return fix::report(*fix::search(*this), ""); }

  std::string spent_limit() const override { return runs < most_runs ? "" : "No runs are left."; }

  Result<fix::Execution> run(const std::string& draft) override {
    ++runs;
    const Scene& scene = scenes_.at(draft);
    fix::Execution execution = {.name = draft, .draft = draft, .is_timed_out = scene.is_timed_out};
    execution.measures = {.compiles = scene.breaks + 1,
                          .graph_breaks = scene.breaks,
                          .work = scene.work,
                          .step_seconds = scene.step_seconds,
                          .succeeded = scene.succeeds};
    for (const char letter : scene.findings) {
      api::Finding& finding = execution.targets.emplace_back();
      finding.id = finding.rule = std::string(1, letter);
      finding.user_place.emplace().code = std::string(1, letter);
      finding.kind = "graph_break";
      finding.severity = Severity::kWarning;
      finding.remedies = {{.code = std::string(1, letter), .placement = CodePlace::kLine}};
    }
    execution.findings = execution.targets;
    return execution;
  }

  Result<fix::Execution> run_eagerly() override { return run("eager"); }

  Result<fix::Edit> edit(const fix::Execution& base, const api::Finding& /*finding*/,
                         const Remedy& remedy) override {
    const std::string draft = base.draft + remedy.code;
    if (!scenes_.contains(draft)) return fix::Edit{.unfit = "it does not fit"};
    return fix::Edit{.draft = draft,
                     .fingerprint = draft,
                     .notes = {"Note on " + remedy.code},
                     .written = {"w"}};
  }

  Result<fix::Comparison> compare(const fix::Execution& reference, const fix::Execution& other,
                                  const fix::Execution* repeat) override {
    if (is_random && repeat != nullptr) return fix::Comparison{fix::Agreement::kNotComparable};
    const bool is_same = scenes_.at(reference.name).result == scenes_.at(other.name).result;
    return fix::Comparison{is_same ? fix::Agreement::kSame : fix::Agreement::kDifferent};
  }

  void announce(const fix::Trial& /*trial*/) override {}

 private:
  std::map<std::string, Scene> scenes_;
};

std::vector<TrialOutcome> outcomes_of(const fix::Fix& fix) {
  std::vector<TrialOutcome> outcomes;
  outcomes.reserve(fix.trials.size());
  for (const fix::Trial& trial : fix.trials) outcomes.push_back(trial.outcome);
  return outcomes;
}

}  // namespace

TEST_CASE("a remedy is kept only if it is a gain in every way") {
  const auto outcome = [](const Scene& trial) {
    const fix::Fix fix =
        Stage({{"", {.findings = "a", .breaks = 2, .step_seconds = 0.1}}, {"a", trial}}).fix();
    REQUIRE(fix.trials.size() == 1);
    const bool is_kept = fix.trials[0].outcome == TrialOutcome::kKept;
    CHECK(fix.after.graph_breaks == (is_kept ? trial.breaks : 2));
    CHECK(fix.changes == (is_kept ? Texts{"Note on a"} : Texts{}));
    return fix.trials[0].outcome;
  };
  CHECK(outcome({}) == TrialOutcome::kKept);
  CHECK(outcome({.step_seconds = 0.12}) == TrialOutcome::kKept);
  CHECK(outcome({.succeeds = false}) == TrialOutcome::kFailed);
  CHECK(outcome({.is_timed_out = true}) == TrialOutcome::kTimedOut);
  CHECK(outcome({.findings = "a"}) == TrialOutcome::kFindingRemains);
  CHECK(outcome({.result = 1}) == TrialOutcome::kResultsDiffer);
  CHECK(outcome({.findings = "w", .breaks = 1}) == TrialOutcome::kWorse);
  CHECK(outcome({.breaks = 3}) == TrialOutcome::kWorse);
  CHECK(outcome({.breaks = 2}) == TrialOutcome::kNoGain);
  CHECK(outcome({.work = 60}) == TrialOutcome::kLessCompiled);
  CHECK(outcome({.step_seconds = 0.2}) == TrialOutcome::kSlower);
}

TEST_CASE("a remedy that uncovers another problem is kept only with the remedy for that") {
  const auto fix_with = [](const Scene& both) {
    return Stage({{"", {"a", 1}}, {"a", {"b", 3}}, {"ab", both}}).fix();
  };
  CHECK(outcomes_of(fix_with({})) == std::vector{TrialOutcome::kKept, TrialOutcome::kKept});
  const fix::Fix wrong = fix_with({.result = 1});
  CHECK(outcomes_of(wrong) == std::vector{TrialOutcome::kWorse, TrialOutcome::kResultsDiffer});
  CHECK(wrong.after.graph_breaks == 1);
}

TEST_CASE("a remedy that was no gain is tried again after one that was") {
  const fix::Fix fix = Stage({{"", {"ab", 2}}, {"a", {"b", 2}}, {"b", {"a", 1}}, {"ba", {}}}).fix();
  CHECK(outcomes_of(fix) ==
        std::vector{TrialOutcome::kNoGain, TrialOutcome::kKept, TrialOutcome::kKept});
  CHECK(fix.findings.empty());
}

TEST_CASE("two remedies in one function that are a gain only together are both kept") {
  const fix::Fix fix = Stage({{"", {"ab", 2}}, {"a", {"b", 2}}, {"b", {"a", 2}}, {"ab", {}}}).fix();
  CHECK(outcomes_of(fix) ==
        std::vector{TrialOutcome::kKept, TrialOutcome::kNoGain, TrialOutcome::kKept});
  CHECK(fix.findings.empty());
}

TEST_CASE("small losses of compiled work do not add up") {
  const fix::Fix fix = Stage({{"", {"ab", 2}}, {"a", {"b", 1, 75}}, {"ab", {"", 0, 55}}}).fix();
  CHECK(outcomes_of(fix) == std::vector{TrialOutcome::kKept, TrialOutcome::kLessCompiled});
}

TEST_CASE("a program that fails gets a patch only if it then ends") {
  const Scene failing = {.findings = "ab", .breaks = 2, .succeeds = false};
  const Scene further = {.findings = "b", .breaks = 1, .succeeds = false};
  CHECK(Stage({{"", failing}, {"eager", {}}, {"a", further}, {"ab", {}}}).fix().after.succeeded);
  const fix::Fix stuck = Stage({{"", failing}, {"eager", {}}, {"a", further}}).fix();
  CHECK(outcomes_of(stuck) == std::vector{TrialOutcome::kFailed});
  CHECK(stuck.after.graph_breaks == 2);
  CHECK(Stage({{"", failing}, {"eager", {.succeeds = false}}, {"a", {}}}).fix().trials.empty());
}

TEST_CASE("nothing is kept for a program that is not repeatable") {
  Stage stage({{"", {"ab", 2}}, {"a", {.result = 1}}, {"b", {}}});
  stage.is_random = true;
  const fix::Fix fix = stage.fix();
  CHECK(outcomes_of(fix) == std::vector{TrialOutcome::kNotComparable});
  CHECK(!fix.repeatable);
  CHECK(contains(fix.verdict, "could not be compared"));
}

TEST_CASE("the search ends at its limit with what it has gained") {
  Stage stage({{"", {"ab", 2}}, {"a", {"b", 1}}, {"ab", {}}});
  stage.most_runs = 2;
  const fix::Fix fix = stage.fix();
  CHECK(stage.runs == 2);
  CHECK(fix.after.graph_breaks == 1);
  CHECK(fix.notes == Texts{"No runs are left. Other remedies are untried."});
}

TEST_CASE("a remedy that does not fit is listed once, and costs no run") {
  Stage stage({{"", {"a", 1}}});
  const fix::Fix fix = stage.fix();
  CHECK(stage.runs == 1);
  REQUIRE(fix.untried.size() == 1);
  CHECK(fix.untried[0].reason == "it does not fit");
}

}  // namespace tlview::test
