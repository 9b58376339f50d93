#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "store/module_tree.h"

namespace tlview {

// What a collective does, whichever of PyTorch's operators ran it.
enum class CollectiveKind : uint8_t { kAllGather, kAllReduce, kReduceScatter, kAllToAll, kOther };
CollectiveKind kind_of_collective(std::string_view name);

// The name under which an operator would be counted, were it a collective.
std::string counted_name(std::string_view operator_name);

// The lowest noise level that lists it, from 1 to 3.
int noise_level_of(const Operation& operation);
// The lowest that would give this dump.
int noise_level_of(const ModuleTree& tree);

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
