#include "analysis/fx/origins.h"

#include <algorithm>

#include "base/text.h"
#include "store/record_kinds.h"

namespace tlview::fx {
namespace {

// A graph with the text that it points into. It has no nodes if the compile lacks the artifact.
class CompileGraph {
 public:
  CompileGraph(const Compile& compile, std::string_view name) {
    const Record* record = compile.find_record(name);
    if (record == nullptr || !record->is_artifact()) return;
    text_ = compile.process->payload(*record);
    if (std::vector<Graph> graphs = parse_graphs(text_); !graphs.empty())
      graph_ = std::move(graphs.front());
  }
  CompileGraph(const CompileGraph&) = delete;
  CompileGraph& operator=(const CompileGraph&) = delete;

  const Graph& graph() const { return graph_; }

 private:
  std::string text_;
  Graph graph_;
};

}  // namespace

InputOrigins find_input_origins(const Artifact& artifact, const Graph& graph) {
  const Compile* compile = artifact.process->compile_of(*artifact.record);
  if (compile == nullptr || artifact.record->type->name == kinds::kOutputGraph) return {};
  const CompileGraph dynamo(*compile, kinds::kOutputGraph);
  const bool has_tangents = std::ranges::any_of(
      graph.nodes, [](const Node& node) { return begins(node.name, "tangents_"); });
  if (!has_tangents || contains(artifact.record->type->name, "joint"))
    return origins_from_dynamo(graph, dynamo.graph());
  const CompileGraph forward(*compile, "aot_forward_graph");
  return origins_from_forward(forward.graph(),
                              origins_from_dynamo(forward.graph(), dynamo.graph()));
}

}  // namespace tlview::fx
