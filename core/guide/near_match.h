#pragma once

#include <string_view>

namespace tlview::guide {

// The current option that `typed` most likely stands for, or nothing if none is close.
std::string_view nearest_option(std::string_view typed);

}  // namespace tlview::guide
