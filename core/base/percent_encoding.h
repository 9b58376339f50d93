#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace tlview {

// Letters, digits and the underscore are always kept.
inline std::string percent_encoded(std::string_view text, std::string_view punctuation_kept) {
  constexpr std::string_view kHexDigits = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    encoded += is_word_char(c) || punctuation_kept.find(c) != kNotFound
                   ? concat(c)
                   : concat('%', kHexDigits[byte >> 4U], kHexDigits[byte & 0xFU]);
  }
  return encoded;
}

}  // namespace tlview
