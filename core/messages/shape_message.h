#pragma once

#include <optional>
#include <string_view>

#include "store/record_reader.h"

namespace tlview {

// Whether a line of TORCH_LOGS=dynamic makes a symbol, guards on one or fixes one.
bool is_shape_message(std::string_view line);

// A specialisation comes without its source and its place, which other lines have.
std::optional<ShapeEvent> parse_shape_message(std::string_view line);

}  // namespace tlview
