#include "analysis/comm/icicle.h"

namespace tlview {
namespace {

struct IcicleBuilder {
  const Dump& dump;
  std::optional<ModulePass> pass;
  std::string_view collective;
  std::vector<IcicleCell> cells;

  uint64_t weight_of(uint32_t module) const {
    const PassCounts& counts = dump.counts[module].all;
    return pass ? counts.in(*pass, collective) : counts.total(collective);
  }

  void add(const IcicleCell& cell, uint64_t narrowest) {
    cells.push_back(cell);
    uint64_t start = cell.start;
    bool is_merging = false;
    for (const uint32_t child : dump.tree.modules[cell.module].children) {
      const IcicleCell below = {child, cell.depth + 1, start, weight_of(child)};
      start += below.weight;
      if (below.weight == 0) continue;
      if (below.weight >= narrowest) {
        add(below, narrowest);
      } else if (is_merging) {
        cells.back().weight += below.weight;
        ++cells.back().merged;
      } else {
        cells.push_back(below);
      }
      is_merging = below.weight < narrowest;
    }
  }
};

}  // namespace

std::vector<IcicleCell> icicle(const Dump& dump, uint32_t root, std::optional<ModulePass> pass,
                               std::string_view collective) {
  constexpr uint64_t kMaxCellsAcross = 400;
  IcicleBuilder builder{dump, pass, collective};
  const uint64_t weight = builder.weight_of(root);
  if (weight != 0) builder.add({root, 0, 0, weight}, weight / kMaxCellsAcross);
  return std::move(builder.cells);
}

}  // namespace tlview
