#include "analysis/summary/findings.h"

#include <algorithm>

#include "analysis/breaks/breaks.h"
#include "analysis/cache/lookups.h"
#include "analysis/comm/differences.h"
#include "analysis/comm/dump.h"
#include "analysis/comm/report.h"
#include "analysis/environment/environment.h"
#include "analysis/export/report.h"
#include "analysis/ops/report.h"
#include "analysis/problems/problems.h"
#include "analysis/ranks/report.h"
#include "analysis/recompiles/groups.h"
#include "analysis/recompiles/recompiles.h"

namespace tlview {

std::vector<Finding> collect_findings(Analyses& analyses) {
  const Processes& processes = analyses.processes();
  std::vector<Finding> findings =
      analyses.get<find_dumps>().empty()
          ? incident_findings(analyses)
          : comm_findings(analyses.get<find_dumps>(), analyses.get<compare_dumps>());
  std::ranges::move(ops_findings(analyses), std::back_inserter(findings));
  if (!analyses.log().is_beginning)
    std::ranges::move(rank_findings(analyses), std::back_inserter(findings));
  std::ranges::move(export_findings(processes), std::back_inserter(findings));
  for (const BreakSite& site : analyses.get<find_breaks>()) findings.push_back(to_finding(site));
  for (const CauseGroup& group : analyses.get<group_by_cause>())
    findings.push_back(to_finding(group, analyses.get<find_recompiles>()));
  for (const CudagraphSkip& skip : find_cudagraph_skips(processes))
    findings.push_back(to_finding(skip));
  std::ranges::move(bypass_findings(group_bypasses(find_cache_lookups(processes))),
                    std::back_inserter(findings));
  std::ranges::move(shape_findings(processes, analyses.paths()), std::back_inserter(findings));
  if (const Problems problems = find_problems(analyses.log()); problems.count != 0)
    findings.push_back(to_finding(problems));

  std::ranges::stable_sort(findings, [](const Finding& left, const Finding& right) {
    return left.severity != right.severity ? left.severity < right.severity
                                           : left.seconds > right.seconds;
  });
  return findings;
}

}  // namespace tlview
