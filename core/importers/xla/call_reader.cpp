#include "importers/xla/call_reader.h"

#include <algorithm>

#include "base/text.h"
#include "messages/cpp_stack.h"
#include "messages/readable.h"
#include "messages/traceback.h"

namespace tlview::xla {
namespace {

constexpr size_t kMaxBlockBytes = size_t{16} << 20U;

// The tag only names the function that tracks. The operator is in the symbols of those that call
// it.
std::string tracked_operator(const Stack& innermost_first, std::string_view tag) {
  for (const Frame& frame : innermost_first) {
    const std::string name = short_symbol(frame.function);
    if (name.starts_with("at::_ops::"))
      return concat("aten::", before(after(name, "_ops::"), "::"));
    if (name.starts_with("torch_xla::XLANativeFunctions::"))
      return concat("aten::", after_last(name, "::"));
  }
  return std::string(tag);
}

}  // namespace

CallReader::Block CallReader::block_opened_by(std::string_view text) {
  if (text.starts_with("FRAME (count=")) return Block::kUnlowered;
  if (text.starts_with("[TAG ") && contains(text, " From Thread ")) return Block::kTracked;
  if (text.starts_with("========Python BEGIN")) return Block::kSizeTrace;
  const bool starts_trace = text == kTracebackHeading ||
                            text.starts_with("Exception raised from ") ||
                            text == "C++ stack trace:";
  return starts_trace || parse_cpp_frame(text) ? Block::kStackTrace : Block::kNone;
}

bool CallReader::goes_on(std::string_view text) const {
  const Block opened = block_opened_by(text);
  if (is_complete_ || text_.size() > kMaxBlockBytes ||
      (opened != Block::kNone && opened != Block::kStackTrace))
    return false;
  switch (block_) {
    case Block::kUnlowered:
      return text.starts_with("Unlowered Op: ") || text == "Python Frames:" ||
             parse_lazy_frame(text);
    case Block::kTracked:
      return text.empty() || text.starts_with(' ') || text.starts_with('\t') ||
             text.starts_with("*** ") || text.ends_with(" Frames:");
    case Block::kSizeTrace:
      return text.starts_with("====") || text_.ends_with("Ops BEGIN=======\n") ||
             !text_.ends_with("==\n") || !contains(after_last(text_, "\n=="), "END");
    case Block::kStackTrace:
      if (has_cpp_frames_)
        return text.starts_with("<omitting") ||
               (parse_cpp_frame(text) && !text.starts_with("frame #0:"));
      // An exception's message lies between the two stacks.
      return text != kTracebackHeading &&
             (text.starts_with(' ') || opened != Block::kNone || text.starts_with("C++ ") ||
              after_last(text_, "\n  ").size() < 1000);
    default:
      return false;
  }
}

const Stack* CallReader::lazy_frames() {
  Stack stack;
  for (const std::string_view line : split(before(text_, "C++ Frames:"), "\n")) {
    if (const std::optional<Frame> frame = parse_lazy_frame(line)) stack.push_back(*frame);
  }
  std::ranges::reverse(stack);
  return sites_.keep(stack);
}

OpSite CallReader::read_unlowered() {
  const std::string_view name = before(after(text_, "Unlowered Op: \""), "\"");
  return {.op = sites_.keep(name.empty() ? "(no operator)"
                                         : concat(contains(name, "::") ? "" : "aten::", name)),
          .python = lazy_frames(),
          .is_fallback = true,
          .count = parse_integer<uint64_t>(before(after(text_, "count="), ")")).value_or(1)};
}

OpSite CallReader::read_tracked() {
  Stack cpp;
  for (const std::string_view line :
       split(before(after(text_, "*** Begin stack trace ***\n"), "*** End"), "\n")) {
    if (!trim(line).empty()) cpp.push_back(cpp_frame(trim(line), {}, 0));
  }
  const std::string_view tag = before(after(text_, "[TAG "), " From Thread ");
  const std::string op = tracked_operator(cpp, tag);
  std::ranges::reverse(cpp);
  return {.op = sites_.keep(op),
          .python = lazy_frames(),
          .cpp = sites_.keep(cpp),
          .thread = sites_.keep(before(after(text_, " From Thread "), "]")),
          .is_fallback = contains(tag, "fallback"),
          .count = 1};
}

OpSite CallReader::read_size_trace() {
  Stack python = parse_traceback(before(after(text_, "\n"), "========Python END"));
  // The last frame is that of the callback which prints them.
  if (!python.empty() && contains(python.back().code, "print_stack(")) python.pop_back();
  const std::string_view lowered = trim(before(after(text_, "Ops BEGIN=======\n"), "=="));
  return {.op = sites_.keep(lowered.empty() ? "size" : first_line(lowered)),
          .python = sites_.keep(python),
          .cpp = sites_.keep(parse_cpp_stack(text_)),
          .count = 1};
}

void CallReader::finish() {
  const Block block = std::exchange(block_, Block::kNone);
  if (block == Block::kNone) return;
  if (block == Block::kStackTrace) {
    sites_.add_stack_trace(text_, line_);
    return;
  }
  if (block != Block::kUnlowered && !is_complete_ && !contains(text_, "CPP END"))
    input_.report("cut_off", line_, "The block that begins here is cut off.");
  OpSite site;
  if (block == Block::kUnlowered) site = read_unlowered();
  if (block == Block::kTracked) site = read_tracked();
  if (block == Block::kSizeTrace) site = read_size_trace();
  site.line = line_;
  sites_.add(site);
}

bool CallReader::read(const Line& line, bool takes_stack_traces) {
  const std::string_view text = line.text;
  if (!goes_on(text)) {
    finish();
    block_ = block_opened_by(text);
    if (block_ == Block::kStackTrace && !takes_stack_traces) block_ = Block::kNone;
    if (block_ == Block::kNone) return false;
    text_.clear();
    line_ = line.number;
    has_cpp_frames_ = false;
  }
  text_.append(text).push_back('\n');
  has_cpp_frames_ = has_cpp_frames_ || parse_cpp_frame(text);
  is_complete_ = text == "*** End stack trace ***" || contains(text, "Lower Ops END");
  // What follows a traceback may be its message, or may be another reader's.
  return block_ != Block::kStackTrace || has_cpp_frames_;
}

}  // namespace tlview::xla
