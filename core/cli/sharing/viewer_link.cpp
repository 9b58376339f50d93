#include "cli/sharing/viewer_link.h"

#include "base/text.h"
#include "cli/system/variables.h"

namespace tlview::cli {
namespace {

std::string percent_encoded(std::string_view text, std::string_view punctuation_kept) {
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

ViewerLink link_with(std::string_view parameter, std::string_view value) {
  std::string viewer = variable("TLVIEW_VIEWER_URL");
  if (viewer.empty()) viewer = TLVIEW_VIEWER_URL;
  // Without spaces or brackets, the link is one word in a terminal and in Markdown.
  return {percent_encoded(before(viewer, "#"), "-.~:/?=&%+@"),
          concat("#v=1&", parameter, '=', percent_encoded(value, "-.:/"))};
}

}  // namespace

ViewerLink ViewerLink::by_fingerprint(std::string_view fingerprint) {
  return link_with("log", fingerprint);
}

ViewerLink ViewerLink::by_address(std::string_view url) { return link_with("url", url); }

}  // namespace tlview::cli
