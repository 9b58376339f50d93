#include "importers/torch_logs/function_names.h"

#include <algorithm>
#include <map>

#include "messages/break_message.h"

namespace tlview::torch_logs {
namespace {

bool is_same_place(const Frame& left, const Frame& right) {
  return left.file == right.file && left.line == right.line;
}

// Consecutive compiles that met one break.
struct Meeting {
  const BreakMessage* message = nullptr;
  std::vector<Compile*> compiles;

  // A repeat is logged without its stack.
  bool includes(const Compile& compile, const BreakMessage& next) const {
    return is_same_place(message->place, next.place) &&
           compiles.back()->id.frame < compile.id.frame &&
           (next.user_stack.empty() ||
            std::ranges::equal(message->user_stack, next.user_stack, is_same_place));
  }
};

// A break's traceback does not say which of its frames was being compiled. But a break in a call is
// met again by each function on the way to it, so the last to meet it is the innermost.
void name_after_break(Meeting meeting) {
  const auto is_named = [](const Compile* each) {
    return each->function && !each->is_function_inferred;
  };
  if (std::ranges::all_of(meeting.compiles, is_named)) return;
  Stack stack = meeting.message->user_stack;
  std::erase_if(stack, [](const Frame& frame) {
    return origin_of(frame.file) == Origin::kTorch || frame.function == "<module>";
  });
  if (stack.empty()) return;
  const bool is_chain =
      !meeting.message->starts_at_compiled_function && meeting.compiles.size() <= stack.size();
  if (!is_chain) meeting.compiles.resize(1);
  size_t depth = is_chain ? stack.size() - meeting.compiles.size() : 0;
  for (Compile* compile : meeting.compiles) {
    const Frame& frame = stack[depth++];
    if (is_named(compile)) continue;
    compile->function = {frame.file, frame.line, frame.function};
    compile->is_function_inferred = true;
  }
}

void name_after_breaks(Process& process) {
  BreakMessages messages;
  std::optional<Meeting> meeting;
  for (Compile& compile : process.compiles) {
    if (compile.breaks.empty()) continue;
    const BreakMessage& message = messages.parse(compile.breaks.back().text);
    if (!meeting || !meeting->includes(compile, message)) {
      if (meeting) name_after_break(std::move(*meeting));
      meeting = Meeting{&message, {}};
    }
    meeting->compiles.push_back(&compile);
  }
  if (meeting) name_after_break(std::move(*meeting));
}

}  // namespace

void infer_function_names(Process& process) {
  name_after_breaks(process);
  const auto frame_of = [](const Compile& compile) {
    return std::tuple(compile.id.autograd, compile.id.frame, compile.generation);
  };
  const auto certainty = [](const Compile& compile) {
    return std::pair(static_cast<bool>(compile.function), !compile.is_function_inferred);
  };
  std::map<decltype(frame_of(Compile{})), const Compile*> best;
  for (const Compile& compile : process.compiles) {
    const Compile*& known = best[frame_of(compile)];
    if (known == nullptr || certainty(*known) < certainty(compile)) known = &compile;
  }
  for (Compile& compile : process.compiles) {
    if (!compile.id.frame || (compile.function && !compile.is_function_inferred)) continue;
    const Compile& known = *best[frame_of(compile)];
    compile.function = known.function;
    compile.is_function_inferred = known.is_function_inferred;
  }
}

}  // namespace tlview::torch_logs
