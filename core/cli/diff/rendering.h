#pragma once

#include <string>

#include "base/json.h"

namespace tlview::cli {

std::string render_run_diff(const Json& answer);
// Those that differ may have a `diff`.
std::string render_stages(const Json& answer);
// As a unified diff.
std::string render_text_diff(const Json& answer);

}  // namespace tlview::cli
