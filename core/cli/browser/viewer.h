#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

namespace tlview::cli {

// Where the page is hosted; empty if no address is set.
std::string viewer_address();

// The viewer as one HTML file. Fails, saying how to get it, in a binary built without the site.
Result<std::string_view> embedded_page();

// Shows the address in $BROWSER, or else the desktop's browser, and does not wait for it to close.
// If it cannot, standard error says so.
void show_in_browser(const std::string& address);

}  // namespace tlview::cli
