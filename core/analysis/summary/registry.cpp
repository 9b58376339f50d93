#include "analysis/summary/registry.h"

#include "analysis/breaks/breaks.h"
#include "analysis/cache/lookups.h"
#include "analysis/comm/report.h"
#include "analysis/environment/environment.h"
#include "analysis/export/report.h"
#include "analysis/failures/failures.h"
#include "analysis/ops/report.h"
#include "analysis/problems/problems.h"
#include "analysis/ranks/report.h"
#include "analysis/recompiles/groups.h"
#include "analysis/shapes/shapes.h"

namespace tlview {

std::vector<Contribution> contributions_to(const Analyses& analyses) {
  using enum Facet;
  // Findings of equal severity and cost keep this order.
  std::vector<Contribution> all = {
      {kCompiles, incident_findings},
      {kModules, comm_findings, [](Analyses& of) { return comm_notes(of.get<find_dumps>()); }},
      {kOps, ops_findings, ops_notes},
      {{}, rank_findings},
      {kCompiles, export_findings},
      {kCompiles, break_findings, [](Analyses& of) { return notes_on(of.get<find_breaks>()); }},
      {kCompiles, recompile_findings,
       [](Analyses& of) { return notes_on(of.get<find_recompiles>()); }},
      {kCompiles, cudagraph_findings},
      {kCompiles, cache_findings},
      {kCompiles, shape_findings},
      {{}, damage_findings},
  };
  std::erase_if(all,
                [&](const Contribution& each) { return each.needs && !analyses.has(*each.needs); });
  return all;
}

}  // namespace tlview
