#pragma once

#include <optional>
#include <string_view>

#include "store/frame.h"

// The ways in which PyTorch prints frames other than a plain Python traceback's.
namespace tlview {

// "frame #3: SYMBOL + 0x27e (0x5574 in LIBRARY)" or "#3 SYMBOL from FILE:LINE".
std::optional<Frame> parse_cpp_frame(std::string_view line);

// "  step (/path/train.py:12)", as XLA and Lazy Tensor Core write Python's.
std::optional<Frame> parse_lazy_frame(std::string_view line);

// The first C++ stack trace in `text`, outermost frame first. The form that looks like a Python
// traceback has Python's frames among them.
Stack parse_cpp_stack(std::string_view text);

}  // namespace tlview
