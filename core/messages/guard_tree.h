#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace tlview {

struct GuardTree {
  // A check, or a value that the deeper nodes check.
  struct Node {
    uint32_t depth = 0;
    uint32_t line = 0;
    std::string_view kind;  // TENSOR_MATCH; empty for a value
    std::string_view text;  // the check with its remarks, or the value's source
  };

  std::vector<Node> nodes;  // in pre-order, without the root
  std::optional<double> latency_seconds;

  static GuardTree parse(std::string_view text);
};

}  // namespace tlview
