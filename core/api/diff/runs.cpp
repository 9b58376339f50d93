#include "analysis/breaks/breaks.h"
#include "analysis/diff/run_diff.h"
#include "analysis/failures/failures.h"
#include "analysis/recompiles/explain.h"
#include "analysis/recompiles/recompiles.h"
#include "api/common.h"
#include "api/entries.h"
#include "api/queries.h"

namespace tlview {
namespace {

// What the command of its kind lists, and the finding.
Json describe_symptom(const Symptom& symptom, Analyses& analyses) {
  Json entry = {{"kind", symptom.reason}};
  if (symptom.kind == Symptom::Kind::kBreak) {
    entry = to_json(analyses.get<find_breaks>()[symptom.index]);
  } else if (symptom.kind == Symptom::Kind::kRecompile) {
    entry = to_json(explain(analyses.get<find_recompiles>()[symptom.index], analyses.paths()));
  } else if (symptom.kind == Symptom::Kind::kFailure) {
    const Compile* compile = analyses.get<find_incidents>()[symptom.index].compile;
    const Metrics* failure = compile->failure();
    entry = {{"compile_id", id_or_null(compile)},
             {"type", failure != nullptr ? failure->fail_type : symptom.reason},
             {"message", failure != nullptr ? failure->fail_reason : symptom.finding.message}};
  }
  entry.emplace("function", text_or_null(symptom.function));
  entry["finding"] = to_json(symptom.finding);
  return entry;
}

Json describe_value_change(const ValueChange& change) {
  return {{"name", change.name}, {"was", or_null(change.was)}, {"now", or_null(change.now)}};
}

Json describe_time_share(const TimeChanges::Share& share) {
  return {{"name", share.name},
          {"file", text_or_null(share.file)},
          {"was", seconds_or_null(share.was)},
          {"now", seconds_or_null(share.now)}};
}

Json describe_compile_change(const RunDiff::OfCompile& each) {
  return {{"was", to_json(each.pair.was)},
          {"now", to_json(each.pair.now)},
          {"changed", each.is_changed()},
          {"first_difference", each.first_difference ? Json(each.first_difference->name) : Json()},
          {"was_cache", text_or_null(each.was_cache)},
          {"now_cache", text_or_null(each.now_cache)}};
}

}  // namespace

Result<Json> query_diff(const Request& request) {
  if (request.other == nullptr) return Error{"There is no other log or rank to compare with."};
  Analyses& was = *request.other;
  Analyses& now = request.analyses;
  if (!was.has(Facet::kCompiles) || !now.has(Facet::kCompiles)) {
    return Error{
        "Only logs of compiles can be compared so. For two CommDebugMode dumps, see `tlview comm A "
        "B`."};
  }
  const RunDiff diff(was, now);
  Json answer = {{"verdict", diff.verdict()}, {"changes", diff.changes()}};
  for (const char* list : kSymptomLists)
    answer[list] = {{"added", Json::array()}, {"removed", Json::array()}};
  const auto add = [&](const char* change, const std::vector<const Symptom*>& symptoms,
                       Analyses& analyses) {
    for (const Symptom* each : symptoms) {
      answer[kSymptomLists[static_cast<size_t>(each->kind)]][change].push_back(
          describe_symptom(*each, analyses));
    }
  };
  add("added", diff.symptoms.added, now);
  add("removed", diff.symptoms.removed, was);
  answer.update({{"config", to_array(diff.settings.config, describe_value_change)},
                 {"versions", to_array(diff.settings.versions, describe_value_change)},
                 {"variables", to_array(diff.settings.variables, describe_value_change)},
                 {"time",
                  {{"was", seconds_or_null(diff.time.was)},
                   {"now", seconds_or_null(diff.time.now)},
                   {"functions", to_array(diff.time.functions, describe_time_share)},
                   {"phases", to_array(diff.time.phases, describe_time_share)}}},
                 {"cache",
                  {{"was", to_json(diff.was_cache)},
                   {"now", to_json(diff.now_cache)},
                   {"misses", to_array(diff.misses)}}},
                 {"compiles", to_array(diff.compiles, describe_compile_change)},
                 {"notes", diff.notes}});
  return answer;
}

}  // namespace tlview
