#include "importers/xla/line.h"

#include <array>

#include "base/text.h"
#include "importers/torch_logs/launcher.h"
#include "messages/lazy_graph.h"

namespace tlview::xla {
namespace {

constexpr size_t kMaxLeadBytes = 200;

// One that ends another comes after it.
constexpr auto kHeadings = std::to_array<std::string_view>(
    {"Post Compilation Analysis: ", "Compilation Analysis: ", "Unexpected Execution Analysis: ",
     "Execution Analysis: ", "Metric: ", "Counter: ", "pt-xla-profiler: ",
     "[ScheduleSyncTensorsGraph]", "[MetricsData; ", "FRAME (count=", "[TAG ",
     "========Python BEGIN"});

}  // namespace

const torch_logs::Line& LineCleaner::clean(std::string_view raw) {
  line_ = parser_.parse(raw);
  std::string_view& text = line_.text;
  size_t lead = torch_logs::length_like(usual_lead_, text);
  // The nodes of a graph are nearly all of a large file.
  const std::string_view start =
      lead == 0 && !text.starts_with("  %") ? text.substr(0, kMaxLeadBytes) : "";
  for (const std::string_view heading : kHeadings) {
    const size_t at = start.find(heading);
    if (at == kNotFound) continue;
    // Older reports have an indented "Counter:" under each metric.
    if (heading != "Counter: " || !text.substr(0, at).ends_with("  "))
      usual_lead_ = text.substr(0, lead = at);
    break;
  }
  text.remove_prefix(lead);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return line_;
}

bool Clues::shows_xla(std::string_view text) {
  using enum Previous;
  const Previous previous = std::exchange(previous_, kOther);
  if (begins(text, "Metric: ") || begins(text, "Counter: ")) previous_ = kName;
  if (starts_lazy_graph(text)) previous_ = text == "digraph G {" ? kDot : kGraph;
  const bool has_value = begins(text, "  Value: ") || begins(text, "  TotalSamples: ");
  return contains(text.substr(0, 40), "ion Analysis: ") || begins(text, "pt-xla-profiler: ") ||
         text == "## BEGIN_GRAPH" || text == "[ScheduleSyncTensorsGraph]" ||
         text == "Python Frames:" || begins(text, "========Python BEGIN") ||
         (has_value && previous == kName) || previous == kGraph ||
         (previous == kDot && contains(text, "::"));
}

}  // namespace tlview::xla
