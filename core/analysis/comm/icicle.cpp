#include "analysis/comm/icicle.h"

namespace tlview {
namespace {

class IcicleBuilder {
 public:
  IcicleBuilder(const Dump& dump, std::optional<ModulePass> pass, std::string_view collective)
      : dump_(dump), pass_(pass), collective_(collective) {}

  uint64_t weight_of(uint32_t module) const {
    const PassCounts& counts = dump_.counts[module].all;
    return pass_ ? counts.in(*pass_, collective_) : counts.total(collective_);
  }

  void add(const IcicleCell& cell, uint64_t narrowest) {
    cells.push_back(cell);
    uint64_t start = cell.start;
    bool is_merging = false;
    for (const uint32_t child : dump_.tree.modules[cell.module].children) {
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

  std::vector<IcicleCell> cells;

 private:
  const Dump& dump_;
  std::optional<ModulePass> pass_;
  std::string_view collective_;
};

}  // namespace

std::vector<IcicleCell> icicle(const Dump& dump, uint32_t root, std::optional<ModulePass> pass,
                               std::string_view collective) {
  constexpr uint64_t kMaxCellsAcross = 400;
  IcicleBuilder builder(dump, pass, collective);
  const uint64_t weight = builder.weight_of(root);
  if (weight != 0) builder.add({root, 0, 0, weight}, weight / kMaxCellsAcross);
  return std::move(builder.cells);
}

}  // namespace tlview
