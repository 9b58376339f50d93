#pragma once

#include <string>
#include <string_view>

namespace tlview {

// A C++ function's qualified name alone: no return type, template arguments or parameters.
std::string short_symbol(std::string_view symbol);

}  // namespace tlview
