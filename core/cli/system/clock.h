#pragma once

#include <array>
#include <ctime>
#include <string>

namespace tlview::cli {

// In the user's time zone. `format` is strftime's.
inline std::string local_time(std::time_t time, const char* format) {
  std::tm fields{};
  if (localtime_r(&time, &fields) == nullptr) return {};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &fields)};
}

}  // namespace tlview::cli
