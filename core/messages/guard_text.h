#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "store/frame.h"

namespace tlview {

// A guard as PyTorch prints it: "n == 2   # return x * n  # project/a.py:16 in f (HINT: ...)",
// perhaps with the user's stack on later lines.
struct GuardText {
  std::string_view check;
  std::string_view remarks;  // the rest of the first line
  // The line that made Dynamo add it. Unless it came from a stack, the path is cut at the front.
  Frame place;

  static GuardText parse(std::string_view text);
};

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
