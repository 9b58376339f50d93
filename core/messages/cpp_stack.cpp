#include "messages/cpp_stack.h"

#include <algorithm>

#include "base/text.h"
#include "messages/traceback.h"

namespace tlview {
namespace {

constexpr std::string_view kMixedHeading = "C++ stack trace:";

Stack parse_mixed_stack(std::string_view text) {
  Stack stack = parse_traceback(text);
  for (Frame& frame : stack) {
    const bool is_python = frame.file.ends_with(".py") || frame.file.starts_with('<');
    if (!is_python) frame = cpp_frame(frame.function, frame.file, frame.line);
  }
  return stack;
}

}  // namespace

// A symbol may hold anything, so a line is split from its right end.
std::optional<Frame> parse_cpp_frame(std::string_view line) {
  line = trim(line);
  const bool is_c10 = consume(line, "frame ");
  if (!consume(line, "#") || !consume_integer<uint32_t>(line) ||
      !consume(line, is_c10 ? ": " : " "))
    return std::nullopt;
  if (is_c10) {
    const std::string_view library = contains(line, " in ") ? after_last(line, " in ") : "";
    const std::string_view symbol = before_last(before_last(line, " in "), " (0x");
    return cpp_frame(before_last(symbol, " + 0x"), before_last(library, ")"), 0);
  }
  if (!contains(line, " from ")) return std::nullopt;
  const std::string_view place = after_last(line, " from ");
  const std::string_view file = before_last(place, ":");
  // Without addr2line, the number is an offset into a library.
  const bool is_source = contains(after_last(file, "/"), ".") &&
                         !contains(after_last(file, "/"), ".so") && !contains(file, "/bin/");
  return cpp_frame(before_last(line, " from "), file,
                   is_source ? parse_integer<uint32_t>(after_last(place, ":")).value_or(0) : 0);
}

std::optional<Frame> parse_lazy_frame(std::string_view line) {
  if (!consume(line, "  ")) return std::nullopt;
  line = trim(line);
  const std::string_view function = before(line, " (");
  const auto number =
      consume_suffix(line, ")") ? parse_integer<uint32_t>(after_last(line, ":")) : std::nullopt;
  if (!number || contains(function, " ") || !contains(line, " (")) return std::nullopt;
  return Frame{before_last(after(line, " ("), ":"), *number, function};
}

Stack parse_cpp_stack(std::string_view text) {
  if (contains(text, kMixedHeading)) return parse_mixed_stack(after(text, kMixedHeading));
  Stack stack;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (const std::optional<Frame> frame = parse_cpp_frame(line)) {
      stack.push_back(*frame);
    } else if (!stack.empty() && !contains(line, "<omitting python frames>")) {
      break;
    }
  }
  std::ranges::reverse(stack);
  return stack;
}

}  // namespace tlview
