#include "api/fx.h"

#include "analysis/fx/modules.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {
namespace {

std::string parameter_name(const fx::Node& node, const fx::InputOrigins& origins) {
  std::optional<fx::InputOrigin> origin = fx::origin_of_input(node, origins);
  if (!origin || origin->parameter.empty()) return {};
  origin->module.push_back(origin->parameter);
  return join(origin->module, ".");
}

}  // namespace

Result<FxGraph> answer(const FxGraphRequest& request, const Context& context) {
  TL_TRY(const tlview::Artifact artifact, context.artifact(request.name));
  const std::string text = artifact.text();
  const std::vector<fx::Graph> graphs = fx::parse_graphs(text);
  if (graphs.empty()) return not_found(concat(code(artifact.name), " holds no printed FX graph."));
  if (request.part >= graphs.size())
    return not_found(concat(code(artifact.name), " holds ", count_of(graphs.size(), "graph"), "."));

  const fx::Graph& graph = graphs[static_cast<size_t>(request.part)];
  const fx::InputOrigins origins =
      request.part == 0 ? fx::find_input_origins(artifact, graph) : fx::InputOrigins();
  const fx::Grouping grouping = fx::group_nodes(graph, origins);
  std::vector<FxNode> nodes;
  nodes.reserve(graph.nodes.size());
  for (const fx::Node& node : graph.nodes) {
    nodes.push_back({.kind = node.kind,
                     .name = node.name,
                     .op = node.op,
                     .parameter = parameter_name(node, origins),
                     .shape = node.shape(),
                     .type = node.type,
                     .line = node.line,
                     .inputs = node.inputs,
                     .place = to_place(context.analyses.paths().complete(node.place)),
                     .group = grouping.group_of[nodes.size()]});
  }
  return FxGraph{.name = artifact.name,
                 .parts = write_each(graphs, [](const fx::Graph& each) { return each.name; }),
                 .part = request.part,
                 .nodes = std::move(nodes),
                 .groups = grouping.groups};
}

}  // namespace tlview::api
