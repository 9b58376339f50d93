#pragma once

#include <vector>

#include "store/log.h"

namespace tlview {

// A run of frames with no branch in it, and the compiles of its last frame.
struct StackNode {
  size_t depth = 0;
  Stack frames;
  std::vector<size_t> compiles;  // positions in the argument
};

// Merges the call stacks that led to the compiles into a tree, given in pre-order. Compiles of
// which nothing is known are in a last root that has no frames.
std::vector<StackNode> build_stack_tree(const std::vector<const Compile*>& compiles);

}  // namespace tlview
