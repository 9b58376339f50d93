#include <algorithm>

#include "analysis/time/breakdown.h"
#include "analysis/time/flame_chart.h"
#include "api/common.h"
#include "api/queries.h"
#include "report/trace_events.h"

namespace tlview {
namespace {

Json with_time(Json object, const TimeShare& time) {
  object["seconds"] = seconds_or_null(time.total());
  object["forward_seconds"] = seconds_or_null(time.forward);
  object["backward_seconds"] = seconds_or_null(time.backward);
  return object;
}

Json describe_function_time(const TimeBreakdown::OfFunction& function) {
  const Compile* first = function.compiles.empty() ? nullptr : function.compiles.front();
  return with_time({{"title", first != nullptr ? first->title() : "outside any compile"},
                    {"place", to_json(first != nullptr ? first->function : Frame{})},
                    {"compiles", to_array(function.compiles)}},
                   function.time);
}

Json describe_phase_time(const TimeBreakdown::OfPhase& row) {
  return with_time({{"name", name_of(row.phase)}, {"description", description_of(row.phase)}},
                   row.time);
}

Json describe_pass_time(const TimeBreakdown::OfPass& row) {
  return with_time({{"name", row.name}, {"phase", name_of(row.phase)}, {"count", row.count}},
                   row.time);
}

Json describe_bar(const FlameChart::Bar& bar, const Process& process) {
  const Compile* compile =
      bar.span->compile != kNoIndex ? &process.compiles[bar.span->compile] : nullptr;
  return {{"depth", bar.span->depth},
          {"start", seconds_or_null(bar.time.start)},
          {"end", seconds_or_null(bar.time.end)},
          {"name", bar.span->name},
          {"phase", name_of(bar.phase)},
          {"compile", compile != nullptr ? Json(compile->key()) : Json()},
          {"title", compile != nullptr && bar.starts_compile
                        ? Json(compile->title() +
                               (is_backward_step(bar.span->name) ? " (backward pass)" : ""))
                        : Json()},
          {"count", bar.count},
          {"unfinished", bar.is_unfinished}};
}

}  // namespace

Result<Json> query_time(const Request& request) {
  const TimeBreakdown breakdown = break_down_time(request.analyses.processes());
  Json answer = with_time(Json::object(), breakdown.time);
  answer["functions"] = to_array(breakdown.functions, describe_function_time);
  answer["phases"] = to_array(breakdown.phases, describe_phase_time);
  answer["passes"] = to_array(breakdown.passes, describe_pass_time);
  answer["spans"] = breakdown.spans;
  answer["notes"] = breakdown.notes;
  return answer;
}

Result<Json> query_timeline(const Request& request) {
  constexpr double kMaxPixels = 10'000;
  const FlameChart& chart = request.analyses.get<make_flame_chart>();
  const bool keep_idle = request.flag("keep_idle");
  const FlameChart::Window whole = chart.extent(keep_idle);
  FlameChart::Window window = whole;
  if (!request.text("compile").empty()) {
    const Result<const Compile*> compile = request.compile("compile");
    if (!compile) return compile.error();
    if ((*compile)->process == &chart.process()) window = chart.extent(keep_idle, *compile);
  }
  window = {request.number("start", window.start), request.number("end", window.end)};
  const double pixels = std::clamp(request.number("width", kMaxPixels), 1.0, kMaxPixels);

  Json phases = Json::array();
  for (size_t i = 0; i < kPhaseCount; ++i) phases.push_back(name_of(static_cast<Phase>(i)));
  return Json{
      {"process", chart.process().label},
      {"seconds", seconds_or_null(whole.end)},
      {"depth", chart.depth()},
      {"phases", std::move(phases)},
      {"start", seconds_or_null(window.start)},
      {"end", seconds_or_null(window.end)},
      {"bars", to_array(chart.bars(window, pixels, keep_idle), [&](const FlameChart::Bar& bar) {
         return describe_bar(bar, chart.process());
       })}};
}

Result<std::string> read_trace_events(const Request& request) {
  return export_trace_events(request.analyses.processes());
}

}  // namespace tlview
