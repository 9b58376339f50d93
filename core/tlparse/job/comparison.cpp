#include "tlparse/job/comparison.h"

#include <algorithm>
#include <functional>

#include "base/text.h"

namespace tlview::tlparse {
namespace {

// A rank whose signature is nothing takes no part.
using Signature = std::optional<std::string>;

JobComparison::Groups group_by(const JobFacts& job,
                               const std::function<Signature(const RankFacts&)>& signature_of) {
  std::map<std::string, size_t> positions;
  JobComparison::Groups groups;
  for (const RankFacts& facts : job) {
    const Signature signature = signature_of(facts);
    if (!signature) continue;
    const auto [position, is_new] = positions.try_emplace(*signature, groups.size());
    if (is_new) groups.emplace_back();
    groups[position->second].push_back(facts.rank);
  }
  return groups.size() > 1 ? groups : JobComparison::Groups();
}

Signature collectives_of(const RankFacts& facts) {
  std::string ops;
  for (const auto& [directory, graph] : facts.graphs) {
    for (const std::string& op : graph.schedule) ops += op + '\n';
  }
  return ops;
}

Signature tensors_of(const RankFacts& facts) {
  std::string tensors;
  for (const auto& [directory, graph] : facts.graphs) tensors += graph.tensors;
  return tensors.empty() ? Signature() : tensors;
}

// Graphs are paired by position. Of ranks that tie, the highest is named.
void compare_runtime(const JobFacts& job, JobComparison& comparison) {
  std::vector<JobComparison::Spread>& spreads = comparison.runtime;
  for (const RankFacts& facts : job) {
    const bool is_first = spreads.empty();
    size_t position = 0;
    for (const auto& [directory, graph] : facts.graphs) {
      if (graph.ops.empty()) continue;
      const JobComparison::Timed timed = {facts.rank, graph.milliseconds()};
      if (is_first) spreads.push_back({directory, timed, timed});
      if (position++ >= spreads.size()) continue;
      JobComparison::Spread& spread = spreads[position - 1];
      if (timed.milliseconds <= spread.fastest.milliseconds) spread.fastest = timed;
      if (timed.milliseconds >= spread.slowest.milliseconds) spread.slowest = timed;
    }
    if (position != 0 && position != spreads.size()) comparison.graph_counts_differ = true;
  }
  if (comparison.graph_counts_differ) spreads.clear();
}

// What the ranks ran at one position of their orders.
struct Step {
  std::vector<uint32_t> ranks;
  std::set<std::string> ids;
  std::set<std::vector<std::string>> schedules;
  std::set<std::string_view> cache_markers;
};

std::optional<JobComparison::ExecutionOrder> compare_orders(const JobFacts& job) {
  const auto has_order = [](const RankFacts& facts) { return facts.execution_order.has_value(); };
  if (std::ranges::count_if(job, has_order) < 2) return std::nullopt;
  std::vector<Step> steps;
  for (const RankFacts& facts : job) {
    if (!facts.execution_order) continue;
    std::map<std::string, const RankFacts::Graph*> by_label;
    for (const auto& [directory, graph] : facts.graphs) by_label[graph.label] = &graph;
    steps.resize(std::max(steps.size(), facts.execution_order->size()));
    auto step = steps.begin();
    for (const std::string& id : *facts.execution_order) {
      step->ranks.push_back(facts.rank);
      step->ids.insert(id);
      if (const RankFacts::Graph* graph = by_label[concat('[', id, ']')]) {
        if (!graph->schedule.empty()) step->schedules.insert(graph->schedule);
        if (!graph->cache_marker.empty()) step->cache_markers.insert(graph->cache_marker);
      }
      ++step;
    }
  }
  JobComparison::ExecutionOrder order;
  for (const auto& [ranks, ids, schedules, cache_markers] : steps) {
    if (ids.size() > 1) order.differs = true;
    if (schedules.size() > 1) order.schedule_mismatches.insert(ranks.begin(), ranks.end());
    if (cache_markers.size() > 1) order.cache_mismatches.insert(ranks.begin(), ranks.end());
  }
  return order;
}

}  // namespace

JobComparison JobComparison::of(const JobFacts& job) {
  JobComparison comparison = {
      .compile_ids = group_by(job, [](const RankFacts& facts) { return join(facts.labels, ""); }),
      .cache = group_by(job, &RankFacts::cache_markers),
      .collectives = group_by(job, collectives_of),
      .tensors = group_by(job, tensors_of),
      .execution_order = compare_orders(job)};
  compare_runtime(job, comparison);
  return comparison;
}

}  // namespace tlview::tlparse
