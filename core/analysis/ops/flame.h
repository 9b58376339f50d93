#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/ops/calls.h"

namespace tlview {

struct FlameOptions {
  bool is_bottom_up = false;
  bool shows_plumbing = false;
};

// Stacks merged by their common beginnings, and weighted by calls.
class CallTree {
 public:
  struct Node {
    std::string label;
    const Frame* frame = nullptr;  // null for an operator, and for the root
    uint64_t count = 0;
    uint32_t parent = kNoIndex;
    std::vector<uint32_t> children;  // the heaviest first
  };

  struct Bar {
    uint32_t node = 0;
    uint32_t depth = 0;
    uint64_t start = 0;
  };

  CallTree(std::span<const OpCalls* const> ops, CppFrames& frames, FlameOptions options);

  const std::vector<Node>& nodes() const { return nodes_; }
  // The way down to `root`, then those under it that are wide enough to see.
  std::vector<Bar> bars(uint32_t root) const;
  // A line for each stack, as flamegraph.pl and speedscope read them.
  std::string folded_stacks() const;

 private:
  std::vector<Node> nodes_;
};

}  // namespace tlview
