#pragma once

#include <cstdint>
#include <string>

namespace tlview::cli {

// Both are empty if they are not known.
std::string host_name();
std::string user_name();

// From the system's generator for secrets.
uint32_t random_bits();

}  // namespace tlview::cli
