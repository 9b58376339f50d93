#pragma once

#include <string>

#include "cli/browser/server.h"

namespace tlview::cli {

// Serves a report's files from the root of the address, as tlparse does, until interrupted.
Error serve_report(const std::string& directory, const Server& server, bool opens_browser);

}  // namespace tlview::cli
