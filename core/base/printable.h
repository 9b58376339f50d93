#pragma once

#include <string>
#include <string_view>

namespace tlview {

// Shows control characters and broken UTF-8 as escapes, so that a log cannot drive a terminal.
// Newlines and tabs stay.
std::string printable(std::string_view text);

}  // namespace tlview
