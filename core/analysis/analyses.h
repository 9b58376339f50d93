#pragma once

#include <optional>
#include <vector>

#include "analysis/breaks.h"
#include "analysis/comm/comparison.h"
#include "analysis/failures.h"
#include "analysis/integrity.h"
#include "analysis/ops/calls.h"
#include "analysis/ops/graph_runs.h"
#include "analysis/ranks/jobs.h"
#include "analysis/recompiles/groups.h"
#include "analysis/shapes.h"
#include "analysis/source.h"
#include "analysis/time/flame_chart.h"
#include "console/listing.h"

namespace tlview {

struct RankComparison;

// What a log is mainly about.
enum class Subject : uint8_t { kCompiles, kCollectives, kOps };

// The answers for some of a log's processes that are needed more than once. Each is worked out when
// first asked for.
class Analyses {
 public:
  Analyses(const Log& log, Processes processes);

  const Log& log() const { return log_; }
  const Processes& processes() const { return processes_; }
  Subject subject() const;
  // Process by process, in log order.
  const std::vector<const Compile*>& compiles() const { return compiles_; }
  PathCompleter& paths() { return paths_; }

  const std::vector<BreakSite>& breaks();
  const std::vector<Recompile>& recompiles();
  const std::vector<CauseGroup>& cause_groups();
  const std::vector<Incident>& incidents();
  const Shapes& shapes();
  const std::vector<SourceFile>& source();
  // Of the first process that has spans.
  const FlameChart& flame_chart();
  // Empty unless the log is of CommDebugMode.
  const Dumps& dumps();
  const DumpComparison& dump_comparison();
  const std::vector<Job>& jobs();
  const RankComparison& rank_comparison(size_t job);
  bool has_ops() const;
  CppFrames& cpp_frames() { return cpp_frames_; }
  const std::vector<OpCalls>& op_calls();
  const GraphRuns& graph_runs();
  // Errors first, then by cost.
  const std::vector<Finding>& findings();
  // Only the latest is kept, with as much as it has scanned.
  console::Listing& listing(console::Filter filter) {
    if (!listing_ || listing_->filter() != filter) listing_.emplace(std::move(filter));
    return *listing_;
  }

 private:
  std::vector<Finding> collect_findings();

  const Log& log_;
  Processes processes_;
  std::vector<const Compile*> compiles_;
  PathCompleter paths_;

  std::optional<std::vector<BreakSite>> breaks_;
  std::optional<std::vector<Recompile>> recompiles_;
  std::optional<std::vector<CauseGroup>> cause_groups_;
  std::optional<std::vector<Incident>> incidents_;
  std::optional<Shapes> shapes_;
  std::optional<std::vector<SourceFile>> source_;
  std::optional<FlameChart> flame_chart_;
  std::deque<Dump> dump_storage_;
  std::optional<Dumps> dumps_;
  std::optional<DumpComparison> dump_comparison_;
  std::optional<std::vector<Job>> jobs_;
  std::map<size_t, std::shared_ptr<const RankComparison>> rank_comparisons_;
  CppFrames cpp_frames_;
  std::optional<std::vector<OpCalls>> op_calls_;
  std::optional<GraphRuns> graph_runs_;
  std::optional<std::vector<Finding>> findings_;
  std::optional<console::Listing> listing_;
};

}  // namespace tlview
