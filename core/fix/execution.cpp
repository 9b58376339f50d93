#include "fix/execution.h"

#include "base/ranges.h"

namespace tlview::fix {
namespace {

// One compile is not worth moving code for, nor the slower kernels of `dynamic=True`.
api::Finding with_light_remedies(api::Finding finding) {
  std::erase_if(finding.remedies, [](const Remedy& each) {
    return each.effect != Effect::kSafe ||
           (each.placement != CodePlace::kStart && each.placement != CodePlace::kValue);
  });
  return finding;
}

}  // namespace

bool Execution::is_healthy() const {
  return targets.empty() || targets.front().severity == Severity::kInfo;
}

void take_diagnosis(Execution& execution, api::Summary summary) {
  Measures& measures = execution.measures;
  measures.compiles = summary.counts.compiles;
  measures.graph_breaks = summary.counts.graph_breaks.value_or(0);
  measures.recompiles = summary.counts.recompiles.value_or(0);
  measures.compile_seconds = summary.compile_seconds;
  for (const CompiledFunction& each : summary.compiled) measures.eager_frames += each.eager.size();

  std::vector<api::Finding> consequences;
  std::vector<api::Finding> optional;
  for (const api::Finding& finding : summary.findings) {
    const bool is_recompile = finding.kind == "recompile";
    if (finding.severity == Severity::kInfo) {
      if (is_recompile) optional.push_back(with_light_remedies(finding));
    } else if (!finding.caused_by.empty()) {
      if (is_recompile) consequences.push_back(finding);
    } else if (finding.kind != "recompile_limit") {  // which has its cause's remedies, not its line
      execution.targets.push_back(finding);
    }
  }
  append(execution.targets, std::move(consequences));
  append(execution.targets, std::move(optional));
  execution.findings = std::move(summary.findings);
}

}  // namespace tlview::fix
