#include "redact/logs/torch_logs/outline.h"

#include "analysis/common/outcome.h"
#include "base/text.h"
#include "messages/break_message.h"
#include "messages/shape_message.h"
#include "messages/traceback.h"

namespace tlview::redact {
namespace {

template <typename Predicate>
std::string lines_where(std::string_view text, Predicate is_kept) {
  std::string kept;
  while (!text.empty()) {
    if (const std::string_view line = take_line(text); is_kept(line)) kept += concat(line, '\n');
  }
  return kept;
}

// The first line and those indented under it. In the `basic` format the program's output follows.
std::string take_block(std::string_view& text) {
  std::string block = concat(take_line(text), '\n');
  while (text.starts_with(' ') || text.starts_with('\n')) block += concat(take_line(text), '\n');
  return block;
}

// Before PyTorch 2.4 the guards are a plain list.
std::string outline_guard_lines(std::string_view text, const Sources& changed) {
  if (contains(text, "TREE_GUARD_MANAGER:")) return outline_guards(text, changed);
  return lines_where(text, [&](std::string_view line) {
    return !line.starts_with(' ') && is_guard_on(changed, line);
  });
}

// Its title, which says what was compiled, and the first place, which says for which function.
std::string outline_graph(std::string_view text) {
  std::string kept = concat(take_line(text), '\n');
  kept += concat(take_line(text), '\n');
  if (const size_t at = text.find("# File: "); at != kNotFound)
    kept += concat(before(text.substr(at), "\n"), '\n');
  return kept;
}

// A console log has no metrics, so only a break's wording tells that the frame was skipped.
std::string note_on_skipping(const Compile* compile) {
  const bool is_skipped = compile != nullptr && outcome_of(*compile) == Outcome::kSkipped;
  return is_skipped ? "Skipping the frame and falling back to eager.\n" : "";
}

}  // namespace

std::string outline_message(torch_logs::MessageKind kind, std::string_view artifact,
                            std::string_view text, const Compile* compile,
                            const ChangedSources& changes) {
  using enum torch_logs::MessageKind;
  const Sources* changed = changes.of(compile);
  std::string kept;
  switch (kind) {
    case kBreak:
      if (contains(first_line(text), " in user code at "))
        return outline_break(without_compiler_traceback(text)) + note_on_skipping(compile);
      [[fallthrough]];
    case kBreakWarning:
    case kError:
    case kStart:
      kept = concat(take_line(text), '\n');
      return kept + outline_tracebacks(text);
    case kRecompile:
    case kLimit:
      kept = take_block(text);
      return kept + outline_tracebacks(text);
    case kBytecode:
    case kCacheLookup:
    case kCudagraphSkip:
    case kGuards:
    case kSourceLine:
    case kTracing:
      return concat(take_line(text), '\n');
    case kShape:
      if (!contains(text, "\nC++ stack trace:")) return lines_where(text, is_shape_message);
      return lines_where(text, [](std::string_view line) {
        return is_shape_message(line) || line.starts_with("User Stack") ||
               is_cpp_trace_line(line) || !parse_traceback(line).empty();
      });
    case kGraph:
      return outline_graph(text);
    case kTagged:
      return artifact == "guards" && changed != nullptr ? outline_guard_lines(text, *changed) : "";
    default:
      return {};
  }
}

}  // namespace tlview::redact
