#include "analysis/comm/layout.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

constexpr size_t kMaxDrawnDimensions = 4;

std::string describe(const Placement& placement, const Mesh::Dimension& along, size_t number) {
  const std::string across =
      along.name.empty() ? concat("mesh dimension ", number) : code(along.name);
  switch (placement.kind) {
    case Placement::Kind::kShard:
      return concat("Dimension ", placement.dimension, " is split across ", across,
                    placement.is_strided ? ", within the pieces of the other split." : ".");
    case Placement::Kind::kReplicate:
      return concat("It is copied across ", across, '.');
    case Placement::Kind::kPartial:
      return concat("Each device across ", across, " holds one term, still to be reduced.");
    default:
      return concat("It is placed across ", across, " as ", code(placement.text), '.');
  }
}

// As torch.chunk cuts: pieces rounded up, so that the last may be short or empty.
void narrow(std::pair<uint64_t, uint64_t>& range, uint64_t index, uint64_t count) {
  const uint64_t piece = (range.second - range.first + count - 1) / count;
  const uint64_t start = std::min(range.first + (index * piece), range.second);
  range = {start, std::min(start + piece, range.second)};
}

MeshDevice device_at(std::vector<uint32_t> coordinates, const Layout& layout,
                     const std::vector<Placement>& placements, const std::vector<uint64_t>& shape) {
  MeshDevice device{std::move(coordinates), {}, {}};
  auto ranges = map_each(shape, [](uint64_t size) { return std::pair(uint64_t{0}, size); });
  for (const bool is_strided : {false, true}) {
    for (size_t axis = 0; axis < placements.size(); ++axis) {
      const Placement& placement = placements[axis];
      if (placement.kind != Placement::Kind::kShard || placement.is_strided != is_strided) continue;
      const auto dimension = static_cast<uint32_t>(
          placement.dimension + (placement.dimension < 0 ? std::ssize(shape) : 0));
      const uint32_t count = layout.mesh.dimensions[axis].size;
      auto cut = std::ranges::find(device.cuts, dimension, &Cut::dimension);
      if (cut == device.cuts.end()) cut = device.cuts.insert(cut, {dimension, 0, 1});
      cut->index = (cut->index * count) + device.coordinates[axis];
      cut->count *= count;
      if (dimension < ranges.size()) narrow(ranges[dimension], device.coordinates[axis], count);
    }
  }
  std::vector<std::string> parts;
  for (size_t dimension = 0; dimension < shape.size(); ++dimension) {
    const auto [start, end] = ranges[dimension];
    parts.push_back(end - start == shape[dimension] ? ":" : concat(start, ':', end));
  }
  if (!parts.empty() && layout.is_size_known) device.slice = concat('[', join(parts, ", "), ']');
  return device;
}

}  // namespace

Layout Layout::of(std::string_view placements_text, std::string_view mesh, std::string_view shape) {
  const std::vector<Placement> placements = parse_placements(placements_text);
  Layout layout{Mesh::parse(mesh)};
  std::vector<Mesh::Dimension>& dimensions = layout.mesh.dimensions;
  if (dimensions.size() != placements.size() || is_among(0U, dimensions, &Mesh::Dimension::size)) {
    dimensions.assign(placements.size(), {{}, 2});
    layout.is_size_known = false;
  }
  for (size_t axis = 0; axis < placements.size(); ++axis) {
    layout.sentences.push_back(describe(placements[axis], dimensions[axis], axis));
    layout.is_partial = layout.is_partial || placements[axis].kind == Placement::Kind::kPartial;
  }
  if (placements.empty() || placements.size() > kMaxDrawnDimensions) return layout;

  const uint32_t drawn = placements.size() <= 2 ? 8 : 4;
  const std::vector<uint64_t> sizes = parse_shape(shape);
  for (std::vector<uint32_t> at(placements.size());
       at.front() < std::min(dimensions.front().size, drawn);) {
    layout.devices.push_back(device_at(at, layout, placements, sizes));
    size_t axis = at.size() - 1;
    while (++at[axis] == std::min(dimensions[axis].size, drawn) && axis != 0) at[axis--] = 0;
  }
  return layout;
}

}  // namespace tlview
