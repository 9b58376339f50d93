#include "analysis/provenance/node_map.h"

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

}  // namespace tlview
