#include "analysis/compiles/highlights.h"

#include "base/text.h"
#include "base/wording.h"

namespace tlview {

std::vector<Field> highlights_of(const Compile& compile) {
  std::vector<Field> highlights;
  const auto add_time = [&](std::string_view label, std::optional<double> seconds) {
    if (seconds > 0.0) highlights.push_back({std::string(label), format_seconds(*seconds)});
  };
  const auto add_count = [&](std::string_view label, std::optional<int64_t> count) {
    if (count) highlights.push_back({std::string(label), concat(*count)});
  };
  for (const Metrics& metrics : compile.metrics) {
    if (metrics.pass == Metrics::Pass::kBackward) add_time("Backward compile", metrics.seconds);
    if (metrics.pass == Metrics::Pass::kRuntime) add_time("At run time", metrics.seconds);
    if (metrics.pass != Metrics::Pass::kForward) continue;
    add_time("Compile time", metrics.seconds);
    add_time("In the backend", metrics.backend_seconds);
    add_time("In Inductor", metrics.inductor_seconds);
    if (!metrics.restart_reasons.empty())
      add_time("Lost to restarts", metrics.seconds_before_restart);
    add_count("Operations", metrics.op_count);
    add_count("Guards", metrics.guard_count);
    add_time("Guard check", metrics.guard_seconds);
  }
  return highlights;
}

}  // namespace tlview
