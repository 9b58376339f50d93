#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/decoder.h"

namespace tlview {

// What a launcher, a CI system, a terminal or a chat has done to every line of a log.
struct Margin {
  std::string lead;       // as on one line; the others may have other numbers in it
  std::string tail;       // the escape sequences that end a colour
  size_t tab_spaces = 0;  // what a tab at the start of a line has become

  // That of the line in `head` whose own text begins at `start`, if the next line shares it.
  static Margin around(std::string_view head, size_t start);

  bool empty() const { return lead.empty() && tail.empty() && tab_spaces == 0; }
  // Lines that lack the margin stay as they are.
  std::string remove_from(std::string_view text) const;
  std::unique_ptr<Decoder> make_remover() const;
};

}  // namespace tlview
