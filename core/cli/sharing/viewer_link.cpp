#include "cli/sharing/viewer_link.h"

#include "base/percent_encoding.h"
#include "base/text.h"
#include "cli/system/variables.h"

namespace tlview::cli {
namespace {

ViewerLink link_with(std::string_view parameter, std::string_view value) {
  return {viewer_address(), concat("#v=1&", parameter, '=', percent_encoded(value, "-.:/"))};
}

}  // namespace

std::string viewer_address() {
  std::string viewer = variable("TLVIEW_VIEWER_URL");
  if (viewer.empty()) viewer = TLVIEW_VIEWER_URL;
  // Without spaces or brackets, a link is one word in a terminal and in Markdown.
  return percent_encoded(before(viewer, "#"), "-.~:/?=&%+@");
}

ViewerLink ViewerLink::by_fingerprint(std::string_view fingerprint) {
  return link_with("log", fingerprint);
}

ViewerLink ViewerLink::by_address(std::string_view url) { return link_with("url", url); }

}  // namespace tlview::cli
