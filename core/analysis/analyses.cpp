#include "analysis/analyses.h"

#include <algorithm>

#include "analysis/cache/lookups.h"
#include "analysis/comm/report.h"
#include "analysis/draft_export/report.h"
#include "analysis/environment.h"
#include "analysis/ops/report.h"
#include "analysis/ranks/report.h"

namespace tlview {
namespace {

template <typename T, typename Compute>
const T& once(std::optional<T>& answer, Compute compute) {
  if (!answer) answer.emplace(compute());
  return *answer;
}

}  // namespace

Analyses::Analyses(const Log& log, Processes processes)
    : log_(log), processes_(std::move(processes)), paths_(processes_) {
  for (const Process* process : processes_) {
    for (const Compile& compile : process->compiles) compiles_.push_back(&compile);
  }
}

const std::vector<BreakSite>& Analyses::breaks() {
  return once(breaks_, [&] { return find_breaks(processes_); });
}

const std::vector<Recompile>& Analyses::recompiles() {
  return once(recompiles_, [&] { return find_recompiles(processes_, paths_); });
}

const std::vector<CauseGroup>& Analyses::cause_groups() {
  return once(cause_groups_, [&] { return group_by_cause(recompiles(), paths_); });
}

const std::vector<Incident>& Analyses::incidents() {
  return once(incidents_, [&] { return find_incidents(*this); });
}

const Shapes& Analyses::shapes() {
  return once(shapes_, [&] { return find_shapes(processes_, paths_); });
}

const std::vector<SourceFile>& Analyses::source() {
  return once(source_, [&] { return rebuild_source(*this); });
}

const FlameChart& Analyses::flame_chart() {
  return once(flame_chart_, [&] {
    const auto timed = std::ranges::find_if(
        processes_, [](const Process* process) { return !process->timeline.spans().empty(); });
    return FlameChart(timed != processes_.end() ? **timed : *processes_.front());
  });
}

const Dumps& Analyses::dumps() {
  return once(dumps_, [&] {
    Dumps dumps;
    for (const Process* process : processes_) {
      if (process->modules) dumps.push_back(&dump_storage_.emplace_back(*process));
    }
    return dumps;
  });
}

const DumpComparison& Analyses::dump_comparison() {
  return once(dump_comparison_, [&] { return compare_dumps(dumps()); });
}

const std::vector<Job>& Analyses::jobs() {
  return once(jobs_, [&] { return find_jobs(processes_); });
}

const RankComparison& Analyses::rank_comparison(size_t job) {
  std::shared_ptr<const RankComparison>& comparison = rank_comparisons_[job];
  if (!comparison) comparison = std::make_shared<RankComparison>(RankComparison::of(jobs()[job]));
  return *comparison;
}

Subject Analyses::subject() const {
  const std::string_view format = processes_.front()->input->format;
  if (format == "comm_debug") return Subject::kCollectives;
  return format == "op_trace" || format == "xla" ? Subject::kOps : Subject::kCompiles;
}

bool Analyses::has_ops() const {
  return std::ranges::any_of(processes_,
                             [](const Process* process) { return process->ops != nullptr; });
}

const std::vector<OpCalls>& Analyses::op_calls() {
  return once(op_calls_, [&] { return find_op_calls(processes_, cpp_frames_); });
}

const GraphRuns& Analyses::graph_runs() {
  return once(graph_runs_, [&] { return find_graph_runs(processes_); });
}

const std::vector<Finding>& Analyses::findings() {
  return once(findings_, [&] { return collect_findings(); });
}

std::vector<Finding> Analyses::collect_findings() {
  std::vector<Finding> findings =
      dumps().empty() ? incident_findings(*this) : comm_findings(dumps(), dump_comparison());
  std::ranges::move(ops_findings(*this), std::back_inserter(findings));
  if (!log_.is_beginning) std::ranges::move(rank_findings(*this), std::back_inserter(findings));
  std::ranges::move(export_findings(processes_), std::back_inserter(findings));
  for (const BreakSite& site : breaks()) findings.push_back(to_finding(site));
  for (const CauseGroup& group : cause_groups())
    findings.push_back(to_finding(group, recompiles()));
  for (const CudagraphSkip& skip : find_cudagraph_skips(processes_))
    findings.push_back(to_finding(skip));
  std::ranges::move(bypass_findings(group_bypasses(find_cache_lookups(processes_))),
                    std::back_inserter(findings));
  std::ranges::move(shape_findings(processes_, paths_), std::back_inserter(findings));
  if (const Problems problems = find_problems(log_); problems.count != 0)
    findings.push_back(to_finding(problems));
  std::ranges::stable_sort(findings, [](const Finding& left, const Finding& right) {
    return left.severity != right.severity ? left.severity < right.severity
                                           : left.seconds > right.seconds;
  });
  return findings;
}

}  // namespace tlview
