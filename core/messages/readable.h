#pragma once

#include <string>
#include <string_view>

namespace tlview {

// Rewrites Dynamo's names for values as the user would write them, anywhere in an expression:
// L['self']._modules['fc']._parameters['weight'] is self.fc.weight.
std::string readable_source(std::string_view expression);

// A C++ function's qualified name alone: no return type, template arguments or parameters.
std::string short_symbol(std::string_view symbol);

// Replaces memory addresses, which differ from run to run, with "0x…".
std::string without_addresses(std::string_view text);

}  // namespace tlview
