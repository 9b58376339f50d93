#include "base/printable.h"

#include <algorithm>
#include <bit>

#include "base/text.h"

namespace tlview {
namespace {

// The length of the character that `text` begins with, or 0 if it is unsafe to print.
size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return (lead >= ' ' && lead != 0x7F) || lead == '\n' || lead == '\t' ? 1 : 0;
  const auto length = static_cast<size_t>(std::countl_one(lead));
  if (lead < 0xC2 || length > 4 || text.size() < length ||
      !std::ranges::all_of(text.substr(1, length - 1), is_continuation)) {
    return 0;
  }
  const std::string_view character = text.substr(0, length);
  const bool is_control = character < "\u00A0";
  const bool reorders_text = (character >= "\xE2\x80\xAA" && character <= "\xE2\x80\xAE") ||
                             (character >= "\xE2\x81\xA6" && character <= "\xE2\x81\xA9");
  return is_control || reorders_text ? 0 : length;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::string_view plain(
        text.begin(), std::ranges::find_if(text, [](char c) { return c < ' ' || c > '~'; }));
    safe += plain;
    text.remove_prefix(plain.size());
    if (text.empty()) break;
    const size_t length = printable_length(text);
    const auto byte = static_cast<unsigned char>(text.front());
    if (length != 0) {
      safe += text.substr(0, length);
    } else {
      safe += concat("\\x", hex_digit(byte >> 4U), hex_digit(byte));
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return safe;
}

}  // namespace tlview
