#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace tlview {

using Json = nlohmann::ordered_json;

// ASCII only, so that it is safe on any terminal. Bytes that are not UTF-8 become U+FFFD.
std::string to_text(const Json& json, int indent = -1);

}  // namespace tlview
