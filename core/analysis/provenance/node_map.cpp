#include "analysis/provenance/node_map.h"

#include <functional>

#include "analysis/fx/graph.h"
#include "analysis/provenance/wrapper_code.h"
#include "base/json_reader.h"
#include "base/text.h"

namespace tlview {
namespace {

NodeMap::Relation read_relation(const JsonValue& object) {
  NodeMap::Relation relation;
  for (const auto& [name, related] : object.members()) {
    relation.push_back(
        {std::string(name), write_each(related.items(), std::mem_fn(&JsonValue::string))});
  }
  return relation;
}

using LinesOf = std::function<std::vector<uint32_t>(std::string_view name)>;

LinesOf lines_in_graph(std::string_view text) {
  return [graphs = fx::parse_graphs(text)](std::string_view name) -> std::vector<uint32_t> {
    const fx::Node* node = fx::find_node(graphs, name);
    if (node == nullptr || !node->has_own_line) return {};
    return {node->line};
  };
}

LinesOf lines_in_code(std::string_view text) {
  return [code = WrapperCode(numbered_code(text))](std::string_view key) {
    return code.lines_of(key);
  };
}

LineMap to_line_map(const NodeMap::Relation& relation, const LinesOf& from, const LinesOf& to) {
  LineMap map;
  for (const NodeMap::Entry& entry : relation) {
    for (const uint32_t line : from(entry.name)) {
      for (const std::string& name : entry.related) {
        for (const uint32_t related : to(name)) map[line].push_back(related);
      }
    }
  }
  return map;
}

}  // namespace

std::optional<NodeMap> NodeMap::parse(std::string_view json) {
  const JsonDocument document(json);
  const JsonValue root = document.root();
  if (!root.is_object()) return std::nullopt;
  // The two that are named for C++ serve Python as well.
  return NodeMap{read_relation(root["preToPost"]), read_relation(root["postToPre"]),
                 read_relation(root["cppCodeToPost"]), read_relation(root["postToCppCode"])};
}

KernelKey KernelKey::parse(std::string_view key) {
  const auto handle = parse_integer<uint32_t>(after_last(key, ":"));
  return {handle ? before_last(key, ":") : key, handle};
}

std::string_view numbered_code(std::string_view code) {
  if (const size_t id = code.find("# AOT ID:"); id != kNotFound)
    return code.substr(code.rfind('\n', id) + 1);
  return code.substr(std::min(code.find_first_not_of('\n'), code.size()));
}

std::optional<LineMaps> map_lines(const ProvenanceTexts& texts) {
  const std::optional<NodeMap> map = NodeMap::parse(texts.node_map);
  if (!map) return std::nullopt;
  const LinesOf pre = lines_in_graph(texts.pre_grad);
  const LinesOf post = lines_in_graph(texts.post_grad);
  const LinesOf python = lines_in_code(texts.python_code);
  const LinesOf cpp = lines_in_code(texts.cpp_code);
  return LineMaps{to_line_map(map->pre_to_post, pre, post),
                  to_line_map(map->post_to_pre, post, pre),
                  to_line_map(map->kernel_to_post, python, post),
                  to_line_map(map->post_to_kernel, post, python),
                  to_line_map(map->kernel_to_post, cpp, post),
                  to_line_map(map->post_to_kernel, post, cpp)};
}

}  // namespace tlview
