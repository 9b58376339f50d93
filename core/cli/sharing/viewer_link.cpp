#include "cli/sharing/viewer_link.h"

#include "base/percent_encoding.h"
#include "base/text.h"
#include "cli/system/variables.h"

namespace tlview::cli {

std::string viewer_address() {
  std::string viewer = variable("TLVIEW_VIEWER_URL");
  if (viewer.empty()) viewer = TLVIEW_VIEWER_URL;
  // Without spaces or brackets, a link is one word in a terminal and in Markdown.
  return percent_encoded(before(viewer, "#"), "-.~:/?=&%+@");
}

}  // namespace tlview::cli
