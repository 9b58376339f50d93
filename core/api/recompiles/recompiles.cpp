
#include "analysis/recompiles/recompiles.h"
#include "analysis/recompiles/explain.h"
#include "analysis/recompiles/groups.h"
#include "api/common.h"
#include "api/entries.h"
#include "api/queries.h"
#include "base/text.h"

namespace tlview {
namespace {

Json describe_cause(const Cause& cause, bool is_primary) {
  const Guard& guard = cause.guard;
  const bool has_dimension = guard.is_of_tensor() || guard.is_symbolic();
  std::vector<std::string_view> earlier_ids = cause.earlier_ids;
  std::erase(earlier_ids, "");
  return {{"source", text_or_null(guard.source)},
          {"kind", cause.kind_name()},
          {"was", guard.kind == Guard::Kind::kRaw ? Json() : or_null(guard.expected)},
          {"now", or_null(guard.actual)},
          {"dimension", has_dimension ? or_null(parse_integer<uint32_t>(guard.aspect)) : Json()},
          {"expression", text_or_null(cause.expression)},
          {"message", describe(cause)},
          {"remedy", remedy_for(cause)},
          {"primary", is_primary},
          {"inferred", cause.is_inferred()},
          {"place", to_json(cause.place)},
          {"guard", cause.text},
          {"earlier_ids", earlier_ids}};
}

Json describe_group(const CauseGroup& group) {
  return {{"id", group.id},
          {"kind", group.cause.kind_name()},
          {"message", group.message},
          {"remedy", remedy_for(group.cause)},
          {"place", to_json(group.place)},
          {"seconds", seconds_or_null(group.seconds)},
          {"recompiles", group.recompiles}};
}

Json describe_history(const FunctionHistory& history) {
  const Compile& first = *history.entries.front().compile;
  return {{"id", history.id},
          {"title", first.title()},
          {"place", to_json(first.function)},
          {"process", to_json(&first)["process"]},
          {"hit_limit", history.hit_limit},
          {"seconds", seconds_or_null(history.seconds)},
          {"history", to_array(history.entries, [](const FunctionHistory::Entry& entry) {
             return Json{{"compile", to_json(entry.compile)},
                         {"recompile", or_null(entry.recompile)}};
           })}};
}

// Explaining one means reading its guards, so the page asks only for those that it shows.
Json explain_wanted(const Request& request) {
  const std::vector<Recompile>& all = request.analyses.get<find_recompiles>();
  const auto explained = [&](const Recompile& recompile) {
    return to_json(explain(recompile, request.analyses.paths()));
  };
  const auto only = request.parameters.find("only");
  if (only == request.parameters.end()) return to_array(all, explained);
  return to_array(*only, [&](const Json& index) {
    const bool is_known = index.is_number_integer() && index.get<uint64_t>() < all.size();
    return is_known ? explained(all[index.get<size_t>()]) : Json();
  });
}

}  // namespace

Json to_json(const Recompile& recompile) {
  const Compile& compile = *recompile.compile;
  Json causes = Json::array();
  for (const Cause& cause : recompile.causes)
    causes.push_back(describe_cause(cause, &cause == &recompile.cause()));
  const bool has_reasons = compile.guard_failures_record != kNoIndex;
  return {
      {"compile_id", id_or_null(&compile)},
      {"function", text_or_null(compile.function.function)},
      {"causes", std::move(causes)},
      {"compile", to_json(&compile)},
      {"call_site", to_json(recompile.call_site())},
      {"artifact",
       name_or_null(compile, has_reasons ? &compile.process->records[compile.guard_failures_record]
                                         : nullptr)}};
}

Result<Json> query_recompiles(const Request& request) {
  Analyses& analyses = request.analyses;
  size_t reasons = 0;
  size_t raw_reasons = 0;
  for (const Recompile& recompile : analyses.get<find_recompiles>()) {
    reasons += recompile.compile->guard_failures.size();
    raw_reasons += recompile.raw_reasons;
  }
  return Json{
      {"recompiles", explain_wanted(request)},
      {"count", analyses.get<find_recompiles>().size()},
      {"causes", to_array(analyses.get<group_by_cause>(), describe_group)},
      {"functions", to_array(group_by_function(analyses.get<find_recompiles>()), describe_history)},
      {"reasons", {{"total", reasons}, {"understood", reasons - raw_reasons}}},
      {"notes", notes_on(analyses.get<find_recompiles>())}};
}

}  // namespace tlview
