#pragma once

#include <string_view>

#include "base/result.h"

namespace tlview::cli {

// The viewer as one HTML file. Fails, saying how to get it, in a binary built without the site.
Result<std::string_view> embedded_page();

}  // namespace tlview::cli
