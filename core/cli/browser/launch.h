#pragma once

#include <string>

namespace tlview::cli {

// Shows the address in $BROWSER, or else the desktop's browser, and does not wait for it to close.
// If it cannot, standard error says so.
void show_in_browser(const std::string& address);

}  // namespace tlview::cli
