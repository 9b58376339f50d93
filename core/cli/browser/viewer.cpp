#include "cli/browser/viewer.h"

#include "base/percent_encoding.h"
#include "base/text.h"
#include "cli/system/programs.h"
#include "cli/system/variables.h"
#include "cli/terminal.h"

namespace tlview::cli {

std::string viewer_address() {
  std::string viewer = variable("TLVIEW_VIEWER_URL");
  if (viewer.empty()) viewer = TLVIEW_VIEWER_URL;
  // Without spaces or brackets, a link is one word in a terminal and in Markdown.
  return percent_encoded(before(viewer, "#"), "-.~:/?=&%+@");
}

void show_in_browser(const std::string& address) {
  const std::string chosen = variable("BROWSER");
  const Status launched =
      chosen.empty() ? open_on_desktop(address)
                     : start_detached({chosen.substr(0, chosen.find(list_separator())), address});
  if (!launched) complain(concat(launched.error().message, " Open ", address, " yourself."));
}

}  // namespace tlview::cli
