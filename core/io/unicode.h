#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace tlview {

// Writes the units of UTF-16 as UTF-8. Half of a pair becomes U+FFFD.
class Utf16Writer {
 public:
  void add(uint32_t unit, std::string& output);
  bool is_inside_character() const { return high_surrogate_.has_value(); }

 private:
  std::optional<uint32_t> high_surrogate_;
};

bool is_utf8(std::string_view text);
// How many bytes at the end of `text` begin a character of UTF-8 and do not finish it.
size_t unfinished_bytes(std::string_view text);
// Takes each byte that is no part of a UTF-8 character for one of Windows-1252.
std::string with_legacy_bytes_as_utf8(std::string_view text);

}  // namespace tlview
