#pragma once

#include "base/json.h"
#include "base/result.h"

namespace tlview {

// Answers about TORCH_LOGS itself, which need no log. site/src/engine/guide.ts lists the requests.
Result<Json> query_guide(const Json& request);

}  // namespace tlview
