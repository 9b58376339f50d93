#pragma once

#include <string>

#include "base/result.h"

namespace tlview::cli {

// Shows the address in $BROWSER, or else the desktop's browser, and does not wait for it to close.
Status launch_browser(const std::string& address);

}  // namespace tlview::cli
