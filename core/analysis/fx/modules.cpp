#include "analysis/fx/modules.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "store/record_kinds.h"

namespace tlview::fx {
namespace {

ModulePath to_path(const std::vector<std::string_view>& parts) {
  return {parts.begin(), parts.end()};
}

// l_self_modules_layers_modules_0_parameters_weight_
std::optional<InputOrigin> origin_in_name(std::string_view name) {
  for (const std::string_view mark : {"_parameters_", "_buffers_"}) {
    if (!contains(name, mark)) continue;
    std::vector<std::string_view> parts = split(before_last(name, mark), "_modules_");
    if (lower_case(parts.front()) == "l_self") {
      parts.erase(parts.begin());
    } else if (parts.front().size() > 2 && parts.front()[1] == '_') {
      parts.front().remove_prefix(2);  // of L or G, for local or global
    }
    std::string_view parameter = after_last(name, mark);
    consume_suffix(parameter, "_");
    return InputOrigin{to_path(parts), std::string(parameter)};
  }
  return std::nullopt;
}

// self.layers.up, getattr(self.layers, "0").up, or self.L__self___up before PyTorch 2.5
ModulePath path_in_expression(std::string_view expression) {
  std::string dotted = replace_all(replace_all(expression, "getattr(", ""), ", \"", ".");
  dotted = replace_all(replace_all(dotted, "\")", ""), "L__self___", "");
  return to_path(split(after(dotted, "self."), "."));
}

ModulePath common_prefix(const ModulePath& one, const ModulePath& other) {
  return {one.begin(), std::ranges::mismatch(one, other).in1};
}

// Whether two nodes were probably traced in one function body.
bool are_neighbours(const Frame& one, const Frame& other) {
  constexpr uint32_t kMaxLinesApart = 5;
  return one && one.file == other.file && one.function == other.function &&
         std::max(one.line, other.line) - std::min(one.line, other.line) <= kMaxLinesApart;
}

using KnownModules = std::vector<std::optional<ModulePath>>;  // for each node

// A line that says `self.weight` is in that module's own code, and so are the lines around it.
void spread_over_function(const std::vector<Node>& nodes, size_t from, KnownModules& modules) {
  for (const int step : {-1, 1}) {
    for (size_t at = from, next = at + step; next < nodes.size(); at = next, next += step) {
      if (modules[next] || !are_neighbours(nodes[at].place, nodes[next].place)) break;
      modules[next] = modules[from];
    }
  }
}

KnownModules modules_by_parameters(const std::vector<Node>& nodes, const InputOrigins& origins) {
  const auto inputs = map_each(nodes, [&](auto& node) { return origin_of_input(node, origins); });
  KnownModules modules(nodes.size());
  std::vector<size_t> in_own_forward;
  for (size_t at = 0; at < nodes.size(); ++at) {
    if (nodes[at].kind != Node::Kind::kCall) continue;
    if (begins(nodes[at].op, "self.")) modules[at] = path_in_expression(nodes[at].op);
    for (const uint32_t input : nodes[at].inputs) {
      const std::optional<InputOrigin>& origin = inputs[input];
      if (!origin) continue;
      modules[at] = modules[at] ? common_prefix(*modules[at], origin->module) : origin->module;
      if (!origin->parameter.empty() && contains(nodes[at].place.code, "self." + origin->parameter))
        in_own_forward.push_back(at);
    }
  }
  for (const size_t at : in_own_forward) spread_over_function(nodes, at, modules);
  return modules;
}

// Which of Dynamo's inputs `primals_3` or `arg2_1` is.
std::optional<size_t> input_position(std::string_view name) {
  if (consume(name, "arg") && consume_suffix(name, "_1")) return parse_integer<size_t>(name);
  const auto number = consume(name, "primals_") ? parse_integer<size_t>(name) : std::nullopt;
  return number > 0 ? std::optional(*number - 1) : std::nullopt;
}

// Each is empty if the compile lacks the artifact.
std::string text_of(const Compile& compile, std::string_view name) {
  const Record* record = compile.find_record(name);
  return record != nullptr && record->is_artifact() ? compile.process->payload(*record) : "";
}

Graph first_graph(std::string_view text) {
  std::vector<Graph> graphs = parse_graphs(text);
  return graphs.empty() ? Graph() : std::move(graphs.front());
}

// A backward graph's inputs have the names that they had in the forward graph.
InputOrigins origins_from_forward(const Graph& forward, const InputOrigins& of_forward) {
  InputOrigins origins = of_forward;
  std::vector<ModulePath> modules = infer_modules(forward, of_forward);
  for (size_t at = 0; at < modules.size(); ++at) {
    if (!modules[at].empty())
      origins.emplace(forward.nodes[at].name, InputOrigin{std::move(modules[at])});
  }
  return origins;
}

}  // namespace

InputOrigins origins_from_dynamo(const Graph& graph, const Graph& dynamo) {
  InputOrigins origins;
  for (const Node& node : graph.nodes) {
    const auto position =
        node.kind == Node::Kind::kInput ? input_position(node.name) : std::nullopt;
    if (!position) continue;
    if (*position >= dynamo.nodes.size()) return {};
    const Node& original = dynamo.nodes[*position];
    // A symbol that was specialised is printed differently in the two.
    const bool is_comparable = contains(node.type, "[") && !contains(original.shape(), "s");
    if (original.kind != Node::Kind::kInput || (is_comparable && original.shape() != node.shape()))
      return {};
    if (auto origin = origin_in_name(original.name)) origins.emplace(node.name, std::move(*origin));
  }
  return origins;
}

std::optional<InputOrigin> origin_of_input(const Node& node, const InputOrigins& origins) {
  if (node.kind == Node::Kind::kAttribute) {
    ModulePath path = path_in_expression(node.op);
    if (path.size() < 2) return std::nullopt;  // a constant or a subgraph
    std::string parameter = std::move(path.back());
    path.pop_back();
    return InputOrigin{std::move(path), std::move(parameter)};
  }
  if (node.kind != Node::Kind::kInput) return std::nullopt;
  const auto known = origins.find(node.name);
  return known != origins.end() ? known->second : origin_in_name(node.name);
}

std::vector<ModulePath> infer_modules(const Graph& graph, const InputOrigins& origins) {
  const KnownModules known = modules_by_parameters(graph.nodes, origins);
  std::vector<ModulePath> filled(known.size());
  std::optional<size_t> previous;
  for (size_t at = 0; at < known.size(); ++at) {
    if (!known[at]) continue;
    filled[at] = *known[at];
    for (size_t between = previous.value_or(at) + 1; between < at; ++between)
      filled[between] = common_prefix(filled[*previous], filled[at]);
    previous = at;
  }
  return filled;
}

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
