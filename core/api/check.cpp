#include "api/check.h"

#include "analysis/check/check.h"
#include "base/ranges.h"
#include "report/annotations.h"
#include "report/baseline.h"
#include "report/markdown.h"
#include "report/sarif.h"
#include "rules/catalogue.h"

namespace tlview::api {
namespace {

// GitHub's limits are 65,536 characters and 1 MiB, and a step may write more than this.
constexpr size_t kMaxCommentBytes = 60'000;
constexpr size_t kMaxJobSummaryBytes = 900'000;

Check describe_check(const tlview::Check& check) {
  const auto figure = [&](std::optional<double> value) -> std::optional<Figure> {
    if (!value) return std::nullopt;
    return check.name == "compile_seconds" ? Figure(Seconds(*value))
                                           : Figure(static_cast<uint64_t>(*value));
  };
  return {.name = check.name,
          .passed = check.passed,
          .message = check.message,
          .value = figure(check.value),
          .limit = figure(check.limit),
          .findings = map_each(check.findings, describe_finding)};
}

}  // namespace

Result<Checks> answer(const CheckRequest& request, const Context& context) {
  const Limits& max = request.max;
  Budgets budgets = {
      .counts = {max.breaks, max.recompiles, max.failures, max.divergences, max.errors},
      .compiles = max.compiles,
      .compile_seconds = max.compile_seconds};
  for (const std::string& id : request.ignore) {
    const Result<const Rule*> rule = rule_called(id);
    if (!rule) return bad_request(rule.error().message);
    budgets.ignored.push_back(*rule);
  }
  Result<Symptoms> baseline = context.other != nullptr ? Symptoms::of(*context.other) : Symptoms();
  if (!request.baseline.empty()) baseline = read_baseline(request.baseline);
  if (!baseline) return baseline.error();
  if (context.other != nullptr || !request.baseline.empty()) budgets.baseline = &*baseline;

  const std::vector<tlview::Check> checks = run_checks(context.analyses, budgets);
  Checks outcome = {.passed = !is_among(false, checks, &tlview::Check::passed),
                    .verdict = verdict_on(checks),
                    .checks = map_each(checks, describe_check)};
  const std::vector<Culprit> culprits = find_culprits(checks, context.analyses);
  for (const Culprit& culprit : culprits) {
    outcome.causes.push_back(describe_finding(culprit.root));
    for (const tlview::Finding* each : culprit.consequences)
      outcome.causes.push_back(describe_finding(*each));
  }
  if (request.format == "markdown")
    outcome.text = markdown_checks(checks, culprits, kMaxCommentBytes);
  if (request.format == "sarif")
    outcome.text =
        sarif_log(checks, culprits, request.root, context.processes().front()->input->name);
  if (request.format == "github") {
    outcome.text = github_annotations(checks, culprits, request.root);
    outcome.job_summary = markdown_checks(checks, culprits, kMaxJobSummaryBytes);
  }
  return outcome;
}

Result<std::string> answer(const BaselineRequest& /*request*/, const Context& context) {
  const tlview::Check whole = check_log_is_whole(context.analyses);
  if (!whole.passed) return Error{"No baseline was written. " + whole.message};
  return write_baseline(Symptoms::of(context.analyses));
}

}  // namespace tlview::api
