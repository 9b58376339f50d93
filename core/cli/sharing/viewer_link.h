#pragma once

#include <string>
#include <string_view>

namespace tlview::cli {

// Where the page is hosted; empty if no address is set.
std::string viewer_address();

// A link that opens a log in the viewer. See docs/links.md.
struct ViewerLink {
  std::string viewer;  // empty if no address is set
  std::string fragment;

  // Asks for the file, and checks that it is the same one.
  static ViewerLink by_fingerprint(std::string_view fingerprint);
  static ViewerLink by_address(std::string_view url);

  std::string text() const { return viewer + fragment; }
};

}  // namespace tlview::cli
