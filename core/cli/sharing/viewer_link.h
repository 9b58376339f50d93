#pragma once

#include <string>

namespace tlview::cli {

// Where the page is hosted; empty if no address is set.
std::string viewer_address();

}  // namespace tlview::cli
