#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "api/session.h"
#include "base/json.h"

namespace tlview::mcp {

// Gives the log that is now in these files and directories.
using Opener = std::function<Result<api::Session>(const Texts& paths)>;

bool is_tool(std::string_view name);

// The answer of a tool that there is, as JSON text.
Result<std::string> call_tool(std::string_view name, Json arguments, const Opener& open);

}  // namespace tlview::mcp
