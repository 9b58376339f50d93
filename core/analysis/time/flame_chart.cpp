#include "analysis/time/flame_chart.h"

#include <algorithm>

namespace tlview {

FlameChart::FlameChart(const Process& process)
    : process_(process), roles_(classify_spans(process.timeline)) {
  for (const Span& span : process.timeline.spans()) depth_ = std::max(depth_, span.depth + 1);
}

FlameChart::Window FlameChart::time_of(const Span& span, const SpanRole& role,
                                       bool keep_idle) const {
  const double origin =
      process_.timeline.spans().front().start + (keep_idle ? 0 : role.idle_before);
  return {(span.start - origin) / 1e6, (span.end - origin) / 1e6};
}

FlameChart::Window FlameChart::extent(bool keep_idle, const Compile* compile) const {
  std::optional<Window> extent;
  auto role = roles_.begin();
  for (const Span& span : process_.timeline.spans()) {
    const Window time = time_of(span, *role++, keep_idle);
    if (compile != nullptr && span.compile != compile->index) continue;
    extent = Window{extent.value_or(time).start, std::max(extent.value_or(time).end, time.end)};
  }
  if (extent) return *extent;
  return compile != nullptr ? this->extent(keep_idle) : Window{};
}

std::vector<FlameChart::Bar> FlameChart::bars(Window window, double pixels, bool keep_idle) const {
  const double pixel = (window.end - window.start) / pixels;
  const std::vector<uint32_t>& open = process_.timeline.open();
  std::vector<Bar> bars;
  std::vector<size_t> last_narrow(depth_, kNoIndex);
  std::vector<uint32_t> compile_at(depth_, kNoIndex);
  uint32_t next = 0;
  for (const Span& span : process_.timeline.spans()) {
    const uint32_t index = next++;
    const Window time = time_of(span, roles_[index], keep_idle);
    compile_at[span.depth] = span.compile;
    if (time.end < window.start || time.start > window.end) continue;

    const bool is_narrow = time.end - time.start < pixel;
    size_t& last = last_narrow[span.depth];
    // Merged bars stay a few pixels wide, so that their colours still say something.
    if (is_narrow && last != kNoIndex && time.end - bars[last].time.start < 3 * pixel) {
      Bar& bar = bars[last];
      bar.time.end = time.end;
      ++bar.count;
      if (span.seconds() > bar.span->seconds())
        std::tie(bar.span, bar.phase) = std::pair(&span, roles_[index].phase);
      continue;
    }
    last = is_narrow ? bars.size() : kNoIndex;
    bars.push_back({.time = time,
                    .span = &span,
                    .phase = roles_[index].phase,
                    .starts_compile = span.depth == 0 || compile_at[span.depth - 1] != span.compile,
                    .is_unfinished = span.depth < open.size() && open[span.depth] == index});
  }
  return bars;
}

FlameChart make_flame_chart(const Processes& processes) {
  const auto timed = std::ranges::find_if(
      processes, [](const Process* process) { return !process->timeline.spans().empty(); });
  return FlameChart(timed != processes.end() ? **timed : *processes.front());
}

}  // namespace tlview
