#include "cli/browser/viewer.h"

#ifdef TLVIEW_PAGE

#if defined(__APPLE__)
#define TLVIEW_ENTER_SECTION ".pushsection __TEXT,__const"
#define TLVIEW_LEAVE_SECTION ".popsection"
#elif defined(_WIN32)
#define TLVIEW_ENTER_SECTION ".section .rdata,\"dr\""
#define TLVIEW_LEAVE_SECTION ".text"
#else
#define TLVIEW_ENTER_SECTION ".pushsection .rodata"
#define TLVIEW_LEAVE_SECTION ".popsection"
#endif

// The assembler copies the file in at once, where the compiler would take seconds over an array.
asm(TLVIEW_ENTER_SECTION
    "\n"
    "tlview_page: .incbin \"" TLVIEW_PAGE
    "\"\n"
    ".byte 0\n" TLVIEW_LEAVE_SECTION);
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
