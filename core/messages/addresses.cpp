#include "messages/addresses.h"

#include <algorithm>

#include "base/text.h"

namespace tlview {

std::string without_addresses(std::string_view text) {
  constexpr size_t kShortestAddress = 8;
  std::string result;
  for (size_t at = 0; (at = text.find("0x")) != kNotFound;) {
    const size_t end =
        std::min(text.find_first_not_of("0123456789abcdefABCDEF", at + 2), text.size());
    result += end - at - 2 < kShortestAddress ? std::string(text.substr(0, end))
                                              : concat(text.substr(0, at), "0x…");
    text.remove_prefix(end);
  }
  return concat(result, text);
}

}  // namespace tlview
