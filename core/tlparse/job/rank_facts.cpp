#include "tlparse/job/rank_facts.h"

#include "analysis/common/finding.h"
#include "analysis/ranks/graphs.h"
#include "base/ranges.h"
#include "base/text.h"

namespace tlview::tlparse {
namespace {

void add_graph(const InductorGraph& logged, RankFacts::Graph& graph) {
  for (const InductorGraph::Op& op : logged.ops) {
    graph.tensors += concat(op.name, ' ', op.outputs, '\n');
    if (op.nanoseconds) graph.ops.push_back({op.name, *op.nanoseconds});
    graph.nanoseconds += op.nanoseconds.value_or(0);
  }
  if (!logged.schedule) return;
  append(graph.schedule, *logged.schedule);
  graph.offset += logged.parity().offset;
  graph.missing_waits += logged.parity().missing_waits;
}

RankFacts::Graph graph_of(const Section& section) {
  RankFacts::Graph graph = {section.label};
  std::set<const Record*> records;
  std::vector<const Compile*> compiles;
  std::set<std::string_view> markers;
  for (const Entry& entry : section.entries) {
    records.insert(entry.record);
    markers.insert(entry.marker());
    append_once(compiles, entry.process->compile_of(*entry.record));
  }
  for (const std::string_view marker : {kCacheBypass, kCacheHit, kCacheMiss}) {
    if (markers.contains(marker)) graph.cache_marker = marker;
  }
  for (const Compile* compile : compiles) {
    for (const InductorGraph& logged : read_inductor_graphs(*compile)) {
      if (records.erase(logged.record) != 0) add_graph(logged, graph);
    }
  }
  return graph;
}

}  // namespace

RankFacts RankFacts::of(uint32_t rank, const Processes& processes, const Contents& contents) {
  RankFacts facts = {rank};
  std::map<uint32_t, std::string_view> markers;
  for (const Section& section : contents.sections()) {
    facts.labels.insert(section.label);
    facts.graphs[section.directory] = graph_of(section);
    for (const Entry& entry : section.entries) markers[entry.number] = entry.marker();
  }
  for (const auto& [number, marker] : markers) facts.cache_markers += marker;
  for (const Process* process : processes) {
    if (execution_record(*process) != nullptr)
      facts.execution_order = read_execution_order(*process);
  }
  return facts;
}

}  // namespace tlview::tlparse
