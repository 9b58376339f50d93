#pragma once

#include <string_view>

#include "importers/torch_logs/line.h"

namespace tlview::console {

// The part of PyTorch that wrote a line, by its name in TORCH_LOGS where it has one. C++ is "cpp",
// and what the program printed itself is "output".
std::string_view component_of(const torch_logs::Line& line);

}  // namespace tlview::console
