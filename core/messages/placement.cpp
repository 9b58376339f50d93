#include "messages/placement.h"

#include "base/ranges.h"
#include "base/text.h"
#include "messages/brackets.h"

namespace tlview {
namespace {

std::string_view unquoted(std::string_view text) { return before(after(text, "'"), "'"); }

Placement parse_placement(std::string_view text) {
  using enum Placement::Kind;
  const std::string_view name = before(text, "(");
  Placement placement{.text = text, .is_strided = name.starts_with("_S")};
  if (name == "Replicate" || name == "R") placement.kind = kReplicate;
  if (name.ends_with("Partial") || name == "P") placement.kind = kPartial;
  if (name.ends_with("Shard") || name == "S" || name == "_S") {
    std::string_view inside = after(text, "(");
    consume(inside, "dim=");
    placement.kind = kShard;
    placement.dimension = consume_integer<int32_t>(inside).value_or(0);
  }
  return placement;
}

}  // namespace

std::vector<std::string_view> split_items(std::string_view list) {
  list = trim(list);
  if (list.size() < 2) return {};
  return split_outermost(list.substr(1, list.size() - 2), ",");
}

std::vector<Placement> parse_placements(std::string_view text) {
  return map_each(split_items(text), parse_placement);
}

std::vector<uint64_t> parse_shape(std::string_view text) {
  if (consume(text, "torch.Size(")) consume_suffix(text, ")");
  std::vector<uint64_t> sizes;
  for (const std::string_view item : split_items(text)) {
    const auto size = parse_integer<uint64_t>(item);
    if (!size) return {};
    sizes.push_back(*size);
  }
  return sizes;
}

Mesh Mesh::parse(std::string_view text) {
  constexpr size_t kMaxDimensions = 16;
  Mesh mesh;
  consume(text, "DeviceMesh");
  std::vector<std::string_view> names;
  for (std::string_view item : split_items(text)) {
    if (item.starts_with('\'') || item.starts_with("device")) mesh.device = unquoted(item);
    if (consume(item, "mesh_dim_names=")) {
      names = split_items(item);
    } else if (item.starts_with('(') && mesh.dimensions.empty()) {
      for (const std::string_view size : split_items(item)) {
        mesh.dimensions.push_back({contains(size, "=") ? before(size, "=") : "",
                                   parse_integer<uint32_t>(after_last(size, "=")).value_or(0)});
      }
    }
    while (item.starts_with('[') && mesh.dimensions.size() < kMaxDimensions) {
      const std::vector<std::string_view> inner = split_items(item);
      mesh.dimensions.push_back({{}, static_cast<uint32_t>(inner.size())});
      item = inner.empty() ? "" : inner.front();
    }
  }
  for (size_t i = 0; i < names.size() && i < mesh.dimensions.size(); ++i)
    mesh.dimensions[i].name = unquoted(names[i]);
  return mesh;
}

}  // namespace tlview
