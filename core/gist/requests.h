#pragma once

#include <string>
#include <string_view>

#include "base/json.h"
#include "base/result.h"

namespace tlview::gist {

// This folder's functions for the page, as JSON text. site/src/engine/gist.ts lists the requests,
// and says which `bytes` each is about.
Result<std::string> answer(const Json& request, std::string_view bytes);

}  // namespace tlview::gist
