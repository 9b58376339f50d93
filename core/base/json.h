#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

namespace tlview {

using Json = nlohmann::ordered_json;

// ASCII only, so that it is safe on any terminal. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& json, int indent = -1);

// Discarded if it is not JSON, or is nested so deeply that copying it could overflow the stack.
Json parse_request(std::string_view text);

}  // namespace tlview
