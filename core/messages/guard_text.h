#pragma once

#include <string_view>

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

// Where `token` first occurs outside quotes and brackets.
size_t find_outermost(std::string_view expression, std::string_view token);

}  // namespace tlview
