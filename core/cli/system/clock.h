#pragma once

#include <array>
#include <ctime>
#include <string>

namespace tlview::cli {

// In the user's time zone. `format` is strftime's. For one thread at a time.
inline std::string local_time(std::time_t time, const char* format) {
  const std::tm* fields = std::localtime(&time);
  if (fields == nullptr) return {};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, fields)};
}

}  // namespace tlview::cli
