#include <array>

#include "analysis/fx/groups.h"
#include "analysis/fx/origins.h"
#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

Json describe_fx_group(const fx::Grouping::Group& group) {
  constexpr std::array kKinds = {"module", "source_line", "stretch"};
  return {{"kind", kKinds[static_cast<size_t>(group.kind)]},
          {"label", group.label},
          {"parent", group.parent == kNoIndex ? Json() : Json(group.parent)}};
}

// "layers.0.up.weight"
Json parameter_or_null(const fx::Node& node, const fx::InputOrigins& origins) {
  std::optional<fx::InputOrigin> origin = fx::origin_of_input(node, origins);
  if (!origin || origin->parameter.empty()) return nullptr;
  origin->module.push_back(origin->parameter);
  return join(origin->module, ".");
}

Json describe_fx_node(const fx::Node& node, const fx::InputOrigins& origins) {
  constexpr std::array kKinds = {"input", "attribute", "call", "output"};
  return {{"kind", kKinds[static_cast<size_t>(node.kind)]},
          {"name", node.name},
          {"op", text_or_null(node.op)},
          {"parameter", parameter_or_null(node, origins)},
          {"shape", text_or_null(node.shape())},
          {"type", text_or_null(node.type)},
          {"line", node.line},
          {"inputs", node.inputs}};
}

}  // namespace

Result<Json> query_fx_graph(const Request& request) {
  const Result<Artifact> artifact =
      find_artifact(request.analyses.processes(), request.text("name"));
  if (!artifact) return artifact.error();
  const std::string text = artifact->process->payload(*artifact->record);
  const std::vector<fx::Graph> graphs = fx::parse_graphs(text);
  if (graphs.empty()) return Error{concat(code(artifact->name), " holds no printed FX graph.")};
  const uint64_t part = request.count("part", 0);
  if (part >= graphs.size())
    return Error{concat(code(artifact->name), " holds ", count_of(graphs.size(), "graph"), ".")};

  const fx::Graph& graph = graphs[static_cast<size_t>(part)];
  const fx::InputOrigins origins =
      part == 0 ? fx::find_input_origins(*artifact, graph) : fx::InputOrigins();
  const fx::Grouping grouping = fx::group_nodes(graph, origins);
  Json nodes = Json::array();
  for (const fx::Node& node : graph.nodes) {
    Json json = describe_fx_node(node, origins);
    json["place"] = to_json(request.analyses.paths().complete(node.place));
    json["group"] = grouping.group_of[nodes.size()];
    nodes.push_back(std::move(json));
  }
  return Json{{"name", artifact->name},
              {"parts", to_array(graphs, [](const fx::Graph& each) { return each.name; })},
              {"part", part},
              {"nodes", std::move(nodes)},
              {"groups", to_array(grouping.groups, describe_fx_group)}};
}

}  // namespace tlview
