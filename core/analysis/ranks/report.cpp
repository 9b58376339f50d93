#include "analysis/ranks/report.h"

#include <algorithm>

#include "analysis/analyses.h"
#include "analysis/recompiles/explain.h"
#include "base/text.h"

namespace tlview {

std::string cause_of(const Divergence& divergence, Analyses& analyses) {
  if (divergence.kind != "compiles") return {};
  const auto recompile =
      std::ranges::find(analyses.recompiles(), divergence.compile, &Recompile::compile);
  return recompile == analyses.recompiles().end()
             ? ""
             : describe(explain(*recompile, analyses.paths()).cause());
}

std::string next_step_for(const Divergence& divergence) {
  if (divergence.kind == "collectives")
    return "Ranks that run different collectives hang. Look for code that depends on the rank, or "
           "on data that differs.";
  if (divergence.kind == "cache")
    return "The ranks that hit wait for those that miss. Give them all the same cache, or none.";
  if (divergence.kind == "missing_waits")
    return "A result that is not waited for may be read before it has arrived. Report this with "
           "the log.";
  return concat(
      "Give every rank the same shapes and the same path through the code.",
      divergence.may_hang
          ? " Until then the others wait in a collective, which can time out or hang the job."
          : "");
}

std::vector<Finding> rank_findings(Analyses& analyses) {
  constexpr size_t kMaxFindings = 10;
  std::vector<Finding> findings;
  if (analyses.jobs().empty() || analyses.jobs().back().ranks.size() < 2) return findings;
  for (const Divergence& divergence :
       analyses.rank_comparison(analyses.jobs().size() - 1).divergences) {
    if (findings.size() == kMaxFindings) break;
    const std::string cause = cause_of(divergence, analyses);
    Finding& finding = findings.emplace_back();
    finding.kind = "rank_divergence";
    finding.severity = divergence.kind == "collectives" ? Severity::kError : Severity::kWarning;
    if (divergence.kind == "cache") finding.severity = Severity::kInfo;
    finding.message = concat(divergence.message,
                             cause.empty() ? "" : concat(" It came about because ", cause, '.'));
    finding.next_step = next_step_for(divergence);
    finding.count = divergence.later + 1;
    finding.target.view = "ranks";
    if (divergence.compile != nullptr) finding.place = divergence.compile->function;
    append_once(finding.compiles, divergence.compile);
  }
  return findings;
}

}  // namespace tlview
