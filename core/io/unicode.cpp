#include "io/unicode.h"

#include <simdjson.h>

#include <algorithm>
#include <bit>

namespace tlview {
namespace {

void append_utf8(uint32_t code_point, std::string& output) {
  if (code_point < 0x80) {
    output += static_cast<char>(code_point);
    return;
  }
  unsigned trailing = 1;
  while (code_point >> (5 * trailing + 6) != 0) ++trailing;
  output += static_cast<char>(0xFF80U >> trailing | code_point >> 6 * trailing);
  while (trailing-- > 0) output += static_cast<char>(0x80U | (code_point >> 6 * trailing & 0x3FU));
}

// 0 for ASCII, and 1 for a byte that cannot begin a character.
size_t announced_length(char lead) {
  return static_cast<size_t>(std::countl_one(static_cast<unsigned char>(lead)));
}

}  // namespace

void Utf16Writer::add(uint32_t unit, std::string& output) {
  constexpr uint32_t kReplacement = 0xFFFD;
  const bool is_high = (unit & 0xFC00U) == 0xD800U;
  const bool is_low = (unit & 0xFC00U) == 0xDC00U;
  if (high_surrogate_) {
    append_utf8(
        is_low ? 0x10000 + ((*high_surrogate_ & 0x3FFU) << 10U | (unit & 0x3FFU)) : kReplacement,
        output);
    high_surrogate_.reset();
    if (is_low) return;
  }
  if (is_high) {
    high_surrogate_ = unit;
  } else {
    append_utf8(is_low ? kReplacement : unit, output);
  }
}

bool is_utf8(std::string_view text) { return simdjson::validate_utf8(text.data(), text.size()); }

size_t unfinished_bytes(std::string_view text) {
  constexpr size_t kLongest = 4;
  for (size_t count = 1; count < kLongest && count <= text.size(); ++count) {
    const size_t length = announced_length(text[text.size() - count]);
    if (length != 1) return count < length && length <= kLongest ? count : 0;
  }
  return 0;
}

std::string with_legacy_bytes_as_utf8(std::string_view text) {
  // From 0x80. Windows-1252 agrees with Unicode from 0xA0 on.
  constexpr std::u16string_view kFirstRows =
      u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  static_assert(kFirstRows.size() == 0x20);
  std::string mended;
  while (!text.empty()) {
    const auto ascii = static_cast<size_t>(
        std::ranges::find_if(text, [](char c) { return announced_length(c) != 0; }) - text.begin());
    const std::string_view piece = text.substr(0, ascii != 0 ? ascii : announced_length(text[0]));
    if (ascii != 0 || is_utf8(piece)) {
      mended += piece;
      text.remove_prefix(piece.size());
    } else {
      const uint32_t byte = static_cast<unsigned char>(text.front());
      append_utf8(byte < 0xA0 ? kFirstRows[byte - 0x80] : byte, mended);
      text.remove_prefix(1);
    }
  }
  return mended;
}

}  // namespace tlview
