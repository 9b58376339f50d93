#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/json.h"

namespace tlview::gist {

enum class Action : uint8_t { kCreate, kRead };

constexpr auto names_of(Action) { return std::array{"create", "read"}; }

// Says why GitHub turned a request down, and what to do. The names in `headers` are in lower case,
// and `now` is in seconds since 1970.
std::string explain_refusal(Action action, int status, const Json& headers, std::string_view body,
                            double now);

}  // namespace tlview::gist
