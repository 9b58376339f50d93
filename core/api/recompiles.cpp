#include "api/recompiles.h"

#include <numeric>

#include "analysis/recompiles/explain.h"
#include "analysis/recompiles/groups.h"
#include "base/ranges.h"
#include "base/text.h"

namespace tlview::api {
namespace {

Cause describe_cause(const tlview::Cause& cause, bool is_primary) {
  const Guard& guard = cause.guard;
  const bool has_dimension = guard.is_of_tensor() || guard.is_symbolic();
  Texts earlier_ids = to_texts(cause.earlier_ids);
  std::erase(earlier_ids, "");
  return {.source = guard.source,
          .kind = cause.kind_name(),
          .was = guard.kind == Guard::Kind::kRaw ? std::nullopt : guard.expected,
          .now = guard.actual,
          .dimension = has_dimension ? parse_integer<uint32_t>(guard.aspect) : std::nullopt,
          .expression = cause.expression,
          .message = describe(cause),
          .remedy = remedy_for(cause),
          .primary = is_primary,
          .inferred = cause.is_inferred(),
          .place = to_place(cause.place),
          .guard = cause.text,
          .earlier_ids = std::move(earlier_ids)};
}

CauseGroup describe_group(const tlview::CauseGroup& group) {
  return {.id = group.id,
          .kind = group.cause.kind_name(),
          .message = group.message,
          .remedy = remedy_for(group.cause),
          .place = to_place(group.place),
          .seconds = group.seconds,
          .recompiles = group.recompiles};
}

FunctionHistory describe_history(const tlview::FunctionHistory& history) {
  const Compile& first = *history.entries.front().compile;
  return {.id = history.id,
          .title = first.title(),
          .place = to_place(first.function),
          .process = to_ref(first).process,
          .hit_limit = history.hit_limit,
          .seconds = history.seconds,
          .history = map_each(history.entries, [](const tlview::FunctionHistory::Entry& entry) {
            return HistoryEntry{.compile = to_ref(*entry.compile), .recompile = entry.recompile};
          })};
}

}  // namespace

Recompile explain_recompile(const tlview::Recompile& found, Analyses& analyses) {
  const tlview::Recompile recompile = explain(found, analyses.paths());
  const Compile& compile = *recompile.compile;
  const uint32_t reasons = compile.guard_failures_record;
  const auto describe_each = [&](const tlview::Cause& cause) {
    return describe_cause(cause, &cause == &recompile.cause());
  };
  return {.compile_id = id_of(&compile),
          .function = compile.function.function,
          .causes = map_each(recompile.causes, describe_each),
          .compile = to_ref(compile),
          .call_site = to_place(recompile.call_site()),
          .artifact =
              reasons != kNoIndex ? artifact_of(compile, &compile.process->records[reasons]) : ""};
}

Result<Recompiles> answer(const RecompilesRequest& request, const Context& context) {
  Analyses& analyses = context.analyses;
  const auto& all = analyses.get<find_recompiles>();
  std::vector<size_t> wanted(all.size());
  std::iota(wanted.begin(), wanted.end(), 0);
  if (request.only) wanted = *request.only;
  Recompiles found = {.count = all.size(),
                      .causes = map_each(analyses.get<group_by_cause>(), describe_group),
                      .functions = map_each(group_by_function(all), describe_history),
                      .notes = notes_on(all),
                      .page = request.paging.page(wanted.size())};
  for (const size_t index : request.paging.part_of(wanted)) {
    if (index >= all.size()) return not_found(concat("This log has no recompile ", index, '.'));
    found.recompiles.push_back(explain_recompile(all[index], analyses));
  }
  for (const tlview::Recompile& recompile : all) {
    found.reasons.total += recompile.compile->guard_failures.size();
    found.reasons.understood += recompile.compile->guard_failures.size() - recompile.raw_reasons;
  }
  return found;
}

}  // namespace tlview::api
