#pragma once

#include <string>
#include <vector>

#include "store/module_tree.h"

namespace tlview {

// Those of checkpointing are among the backward ones too, as PyTorch counts them.
struct PassCounts : ByPass<Collectives> {
  // Of one collective, or of all if `only` is empty.
  uint64_t in(ModulePass pass, std::string_view only = {}) const;
  uint64_t total(std::string_view only = {}) const;
  Collectives by_collective() const;
  void add(const PassCounts& other);
  // Stops at zero.
  void subtract(const PassCounts& other);
  // "2 all_reduce forward and 1 all_gather backward".
  std::string describe() const;
};

struct ModuleCounts {
  PassCounts all;  // with the descendants'
  PassCounts own;
};

// For each module, in the tree's order.
std::vector<ModuleCounts> count_collectives(const ModuleTree& tree);

}  // namespace tlview
