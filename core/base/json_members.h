#pragma once

#include <optional>
#include <string>

#include "base/json.h"

// Reads JSON that others wrote. A member that is missing or of another type is null or empty.
namespace tlview {

inline const Json& member(const Json& object, const char* name) {
  static const Json kNull;
  const auto found = object.find(name);
  return found == object.end() ? kNull : *found;
}

inline std::string text_member(const Json& object, const char* name) {
  const Json& value = member(object, name);
  return value.is_string() ? value.get<std::string>() : std::string();
}

inline std::optional<uint64_t> count_member(const Json& object, const char* name) {
  const Json& value = member(object, name);
  if (!value.is_number_integer() || value < 0) return std::nullopt;
  return value.get<uint64_t>();
}

}  // namespace tlview
