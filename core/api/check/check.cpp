#include "analysis/check/check.h"

#include "api/common.h"
#include "api/queries.h"
#include "base/json_members.h"
#include "report/annotations.h"
#include "report/baseline.h"
#include "report/markdown.h"

namespace tlview {
namespace {

Json describe_check(const Check& check) {
  const auto figure = [&](std::optional<double> value) {
    return !value || check.name == "compile_seconds" ? seconds_or_null(value)
                                                     : Json(static_cast<uint64_t>(*value));
  };
  return {{"name", check.name},           {"passed", check.passed},
          {"message", check.message},     {"value", figure(check.value)},
          {"limit", figure(check.limit)}, {"findings", to_array(check.findings)}};
}

std::optional<double> limit_on(const Request& request, const char* name) {
  const Json& limit = member(member(request.parameters, "max"), name);
  return limit.is_number() ? std::optional(limit.get<double>()) : std::nullopt;
}

}  // namespace

Result<Json> query_check(const Request& request) {
  Budgets budgets = {.compile_seconds = limit_on(request, "compile_seconds")};
  for (size_t kind = 0; kind < kSymptomLists.size(); ++kind)
    budgets.counts[kind] = limit_on(request, kSymptomLists[kind]);
  const std::string stored = request.text("baseline");
  Result<Symptoms> baseline = request.other != nullptr ? Symptoms::of(*request.other) : Symptoms();
  if (!stored.empty()) baseline = read_baseline(stored);
  if (!baseline) return baseline.error();
  if (request.other != nullptr || !stored.empty()) budgets.baseline = &*baseline;

  const std::vector<Check> checks = run_checks(request.analyses, budgets);
  Json answer = {{"passed", all_passed(checks)},
                 {"verdict", verdict_on(checks)},
                 {"checks", to_array(checks, describe_check)}};
  if (request.text("format") == "markdown") answer["text"] = markdown_checks(checks);
  if (request.text("format") == "github")
    answer["text"] = github_annotations(checks, request.text("root"));
  return answer;
}

Result<std::string> read_new_baseline(const Request& request) {
  const Check whole = check_log_is_whole(request.analyses);
  if (!whole.passed) return Error{"No baseline was written. " + whole.message};
  return write_baseline(Symptoms::of(request.analyses));
}

}  // namespace tlview
