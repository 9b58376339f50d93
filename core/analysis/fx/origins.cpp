#include "analysis/fx/origins.h"

#include <algorithm>

#include "base/text.h"
#include "store/record_kinds.h"

namespace tlview::fx {
namespace {

// Each is empty if the compile lacks the artifact.
std::string text_of(const Compile& compile, std::string_view name) {
  const Record* record = compile.find_record(name);
  return record != nullptr && record->is_artifact() ? compile.process->payload(*record) : "";
}

Graph first_graph(std::string_view text) {
  std::vector<Graph> graphs = parse_graphs(text);
  return graphs.empty() ? Graph() : std::move(graphs.front());
}

}  // namespace

InputOrigins find_input_origins(const Artifact& artifact, const Graph& graph) {
  const Compile* compile = artifact.compile();
  if (compile == nullptr || artifact.record->type->name == kinds::kOutputGraph) return {};
  const std::string dynamo_text = text_of(*compile, kinds::kOutputGraph);
  const Graph dynamo = first_graph(dynamo_text);
  const bool has_tangents = std::ranges::any_of(
      graph.nodes, [](const Node& node) { return begins(node.name, "tangents_"); });
  if (!has_tangents || contains(artifact.record->type->name, "joint"))
    return origins_from_dynamo(graph, dynamo);
  const std::string forward_text = text_of(*compile, "aot_forward_graph");
  const Graph forward = first_graph(forward_text);
  return origins_from_forward(forward, origins_from_dynamo(forward, dynamo));
}

}  // namespace tlview::fx
