#pragma once

#include <span>
#include <string_view>

// Where someone who does not know the options starts.
namespace tlview::guide {

struct Question {
  std::string_view text;
  std::string_view setting;
  std::string_view reading;  // what to look for in the output
};

std::span<const Question> questions();

// When TORCH_TRACE is the better choice, and when it is not.
std::span<const std::string_view> trace_advice();

// What surprises people about either way of applying a setting.
std::span<const std::string_view> usage_notes();

}  // namespace tlview::guide
