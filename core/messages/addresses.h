#pragma once

#include <string>
#include <string_view>

namespace tlview {

// Replaces memory addresses, which differ from run to run, with "0x…".
std::string without_addresses(std::string_view text);

}  // namespace tlview
