#include "cli/browser/embedded_page.h"

#ifdef TLVIEW_PAGE

#ifdef __APPLE__
#define TLVIEW_READ_ONLY_SECTION "__TEXT,__const"
#else
#define TLVIEW_READ_ONLY_SECTION ".rodata"
#endif

// The assembler copies the file in at once, where the compiler would take seconds over an array.
asm(".pushsection " TLVIEW_READ_ONLY_SECTION
    "\n"
    "tlview_page: .incbin \"" TLVIEW_PAGE
    "\"\n"
    ".byte 0\n"
    ".popsection");
extern "C" const char kEmbeddedPage[] asm("tlview_page");

#endif

namespace tlview::cli {

Result<std::string_view> embedded_page() {
#ifdef TLVIEW_PAGE
  return std::string_view(kEmbeddedPage);
#else
  return Error{
      "This tlview was built without the viewer page. Run ./dev build in its source tree, which "
      "builds the page first and then puts it in the binary."};
#endif
}

}  // namespace tlview::cli
