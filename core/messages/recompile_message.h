#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/frame.h"

namespace tlview {

// "Recompiling function f in model.py:9", and why no earlier compile fits.
struct RecompileMessage {
  Frame function;  // empty if the message has lost its beginning
  std::vector<std::string> reasons;

  static RecompileMessage parse(std::string_view text);
};

// "torch._dynamo hit config.recompile_limit (8)".
struct LimitMessage {
  std::string_view setting;
  uint32_t limit = 0;
  Frame function;
  std::string_view last_reason;

  static LimitMessage parse(std::string_view text);
};

}  // namespace tlview
