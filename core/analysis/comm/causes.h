#pragma once

#include <string>
#include <vector>

#include "store/module_tree.h"

namespace tlview {

// Why a collective ran. A dump does not say: this is inferred from the operations around it.
struct CollectiveCause {
  std::string_view collective;
  size_t position = 0;                   // among the module's operations of that pass
  const Operation* operation = nullptr;  // the DTensor operation that led to it, if that shows
  std::string from;                      // a placement, or only its kind
  std::string to;
  std::string message;
};

// One for each collective among the operations, which noise levels 2 and 3 list.
std::vector<CollectiveCause> infer_causes(const ModuleTree& tree, const Module& module,
                                          ModulePass pass);

// What the kind of a collective alone says.
CollectiveCause cause_by_kind(std::string_view collective);

}  // namespace tlview
