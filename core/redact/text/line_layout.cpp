#include "redact/text/line_layout.h"

#include <algorithm>

#include "base/text.h"
#include "messages/guard_text.h"
#include "messages/traceback.h"

namespace tlview::redact {
namespace {

constexpr std::string_view kRemark = "  # ";

// Comments that PyTorch generates, and preprocessor lines. Any other may be the user's, copied
// along with a custom kernel.
bool is_generated_comment(std::string_view comment) {
  for (const std::string_view opening : {"# File: ",
                                         "# Topologically Sorted",
                                         "# Unsorted Source",
                                         "# Source Nodes",
                                         "# Source node to",
                                         "# AOT ID",
                                         "# kernel path",
                                         "# Graph fragment",
                                         "#   ",
                                         "# torch ",
                                         "# No stacktrace",
                                         "# [Provenance debug",
                                         "# Annotation:",
                                         "#include",
                                         "#pragma",
                                         "#define",
                                         "#if",
                                         "#el",
                                         "#endif",
                                         "#undef"}) {
    if (comment.starts_with(opening)) return true;
  }
  return false;
}

// CHECK  # SOURCE  # FILE:LINE in F (HINT: ...), where any part of the remarks may be missing.
LineLayout split_remarks(std::string_view line, size_t start) {
  const size_t last = line.rfind(kRemark);
  const std::string_view ending = line.substr(last + kRemark.size());
  const Frame place = parse_place(ending);
  if (!place.function.empty()) {
    return {line.substr(0, start), line.substr(start, last - start), line.substr(last), place};
  }
  if (start == last && (ending.starts_with("duck sizing") || ending.starts_with("(unknown ")))
    return {line};
  return {.head = line.substr(0, start), .source = line.substr(start), .is_comment = true};
}

}  // namespace

LineLayout LineSplitter::split(std::string_view line) {
  const size_t indent = std::min(line.find_first_not_of(' '), line.size());
  const std::string_view text = line.substr(indent);
  if (text.starts_with("File \"")) {
    if (const Stack frames = parse_traceback(line); !frames.empty()) {
      frame_indent_ = indent;
      frame_ = frames.front();
      return {.head = line, .place = frame_, .is_frame = true};
    }
  }
  if (frame_indent_ && indent > *frame_indent_) return {.source = line, .place = frame_};
  frame_indent_.reset();

  if (const size_t at = line.find("# File: "); at != kNotFound) {
    const std::string_view head = before(line, ", code: ");
    return {head, line.substr(head.size()), {}, parse_place(after(head, "# File: "))};
  }
  if (text.starts_with('#') || text.starts_with("// ")) {
    if (is_generated_comment(text.starts_with('#') ? text : concat('#', text.substr(2))))
      return {line};
    return {.source = line, .is_comment = true};
  }
  if (!contains(text, kRemark)) return {line};
  // A string in the check may hold the mark too. If quotes or brackets do not pair up, cut early.
  const size_t outermost = find_outermost(text, kRemark);
  return split_remarks(line, indent + (outermost != kNotFound ? outermost : text.find(kRemark)));
}

}  // namespace tlview::redact
