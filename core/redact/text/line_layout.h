#pragma once

#include <optional>
#include <string_view>

#include "model/frame.h"

namespace tlview::redact {

// Where a line of PyTorch's output quotes source. The parts are views of the line, in this order.
struct LineLayout {
  std::string_view head;
  std::string_view source;
  std::string_view tail;
  Frame place;              // that the line names, if any
  bool is_frame = false;    // the whole line is `File "...", line N, in F`
  bool is_comment = false;  // `source` is a comment in generated code
};

// Takes the lines of one text in order.
class LineSplitter {
 public:
  LineLayout split(std::string_view line);

 private:
  std::optional<size_t> frame_indent_;  // while in the source lines under a frame
  Frame frame_;
};

}  // namespace tlview::redact
