#include "fix/execution.h"

#include "base/ranges.h"

namespace tlview::fix {

void take_diagnosis(Execution& execution, api::Summary summary) {
  Measures& measures = execution.measures;
  measures.compiles = summary.counts.compiles;
  measures.graph_breaks = summary.counts.graph_breaks.value_or(0);
  measures.recompiles = summary.counts.recompiles.value_or(0);
  measures.compile_seconds = summary.compile_seconds;
  for (const CompiledFunction& each : summary.compiled) measures.eager_frames += each.eager.size();

  std::vector<api::Finding> consequences;
  for (const api::Finding& finding : summary.findings) {
    // A limit has the remedies of its cause, but not its line.
    if (finding.severity == Severity::kInfo || finding.kind == "recompile_limit") continue;
    if (finding.caused_by.empty()) {
      execution.targets.push_back(finding);
    } else if (finding.kind == "recompile") {
      consequences.push_back(finding);
    }
  }
  append(execution.targets, std::move(consequences));
  execution.findings = std::move(summary.findings);
}

}  // namespace tlview::fix
