#include "analysis/summary/findings.h"

#include <algorithm>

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
#include "base/ranges.h"

namespace tlview {
namespace {

// What one analysis adds to the summary of a log that has its facet.
struct Contribution {
  std::optional<Facet> needs;
  std::vector<Finding> (*findings)(Analyses&) = nullptr;
  std::vector<std::string> (*notes)(Analyses&) = nullptr;
};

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

}  // namespace

std::vector<Finding> collect_findings(Analyses& analyses) {
  std::vector<Finding> findings;
  for (const Contribution& each : contributions_to(analyses))
    append(findings, each.findings(analyses));
  std::ranges::stable_sort(findings, [](const Finding& left, const Finding& right) {
    return left.severity != right.severity ? left.severity < right.severity
                                           : left.seconds > right.seconds;
  });
  return findings;
}

std::vector<std::string> collect_notes(Analyses& analyses) {
  std::vector<std::string> notes;
  for (const Contribution& each : contributions_to(analyses)) {
    if (each.notes != nullptr) append(notes, each.notes(analyses));
  }
  return notes;
}

}  // namespace tlview
