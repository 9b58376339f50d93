#pragma once

#include <string>
#include <string_view>

#include "store/module_tree.h"

namespace tlview {

// What a collective does, whichever of PyTorch's operators ran it.
enum class CollectiveKind : uint8_t { kAllGather, kAllReduce, kReduceScatter, kAllToAll, kOther };
CollectiveKind kind_of_collective(std::string_view name);

// "all_gather_into_tensor" for "c10d_functional.all_gather_into_tensor".
std::string_view short_collective_name(std::string_view name);

// The name under which an operator would be counted, were it a collective.
std::string counted_name(std::string_view operator_name);

// The lowest noise level that lists it, from 1 to 3.
int noise_level_of(const Operation& operation);
// The lowest that would give this dump.
int noise_level_of(const ModuleTree& tree);

}  // namespace tlview
