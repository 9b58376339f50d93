#include "importers/op_sites.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"
#include "messages/cpp_stack.h"
#include "messages/traceback.h"

namespace tlview {
namespace {

// The innermost operator on the stack, by the dispatcher's function for it.
std::string operator_on(const Stack& stack) {
  for (const Frame& frame : std::views::reverse(stack)) {
    std::string_view symbol = frame.function;
    if (frame.is_cpp && consume(symbol, "at::_ops::"))
      return concat("aten::", before(symbol, "::"));
  }
  return "(no operator)";
}

// The first line of the exception or the log message that the frames belong to.
std::string_view message_above_frames(std::string_view text) {
  std::string_view message;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (line.starts_with("Exception raised from") || line.starts_with("C++ ") ||
        line.starts_with("User Stack") || parse_cpp_frame(line))
      break;
    const bool is_first_of_message =
        message.empty() && !line.empty() && !line.starts_with(' ') && line != kTracebackHeading;
    if (is_first_of_message) message = line;
    if (line == kTracebackHeading) message = {};
  }
  return message;
}

}  // namespace

OpLog& OpSites::ops() {
  if (!process_.ops) process_.ops = std::make_unique<OpLog>();
  return *process_.ops;
}

const Stack* OpSites::keep(const Stack& stack) {
  if (stack.empty()) return nullptr;
  std::string key;
  for (const Frame& frame : stack)
    key.append(frame.file)
        .append(concat(':', frame.line, ' '))
        .append(frame.function)
        .push_back('\n');
  const Stack*& kept = stacks_[key];
  if (kept == nullptr) {
    Stack& added = log_.stacks.emplace_back();
    for (const Frame& frame : stack) added.push_back(keep(frame));
    kept = &added;
  }
  return kept;
}

OpSite& OpSites::add(const OpSite& site) {
  OpSite*& known =
      sites_[{site.op.data(), site.python, site.cpp, site.shapes.data(), site.device.data(),
              site.thread.data(), site.error.data(), site.is_backward, site.is_fallback}];
  if (known == nullptr) return *(known = &ops().sites.emplace_back(site));
  known->count += site.count;
  return *known;
}

void OpSites::add_stack_trace(std::string_view text, uint32_t line) {
  constexpr size_t kMaxMessageBytes = 300;
  Stack cpp = parse_cpp_stack(text);
  if (cpp.empty()) return;
  Stack python = parse_last_traceback(before(before(text, "\nException raised from"), "C++ "));
  if (contains(text, "C++ stack trace:")) {
    // The code being traced is on no real stack, and is what the reader wants to find.
    python = parse_traceback(before(after(text, "User Stack"), "C++ stack trace:"));
    const auto inner = std::ranges::find_if(cpp, [](const Frame& frame) {
      return frame.is_cpp || origin_of(frame.file) == Origin::kTorch;
    });
    python.insert(python.begin(), cpp.begin(), inner);
    cpp.erase(cpp.begin(), inner);
  }
  add({.op = keep(operator_on(cpp)),
       .python = keep(python),
       .cpp = keep(cpp),
       .error = keep(shorten(before(message_above_frames(text), "  # "), kMaxMessageBytes)),
       .count = 1,
       .line = line});
}

}  // namespace tlview
