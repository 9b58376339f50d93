#include "importers/torch_logs/function_names.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "messages/break_message.h"

namespace tlview::torch_logs {
namespace {

bool is_same_place(const Frame& left, const Frame& right) {
  return left.file == right.file && left.line == right.line;
}

// A break's traceback does not say which of its frames was being compiled. But a break in a call is
// met again by each function on the way to it, so the last to meet it is the innermost.
void name_after_breaks(Process& process) {
  Frame later_place;
  std::optional<uint32_t> later_frame;
  size_t depth = 0;
  for (Compile& compile : std::views::reverse(process.compiles)) {
    if (compile.breaks.empty()) continue;
    BreakMessage message = BreakMessage::parse(compile.breaks.back().text);
    Stack& stack = message.user_stack;
    std::erase_if(stack,
                  [](const Frame& frame) { return origin_of(frame.file) == Origin::kTorch; });
    const bool is_met_again =
        is_same_place(message.place, later_place) && compile.id.frame < later_frame;
    depth = is_met_again && depth + 1 < stack.size() ? depth + 1 : 0;
    later_place = message.place;
    later_frame = compile.id.frame;
    if (stack.empty() || (compile.function && !compile.is_function_inferred)) continue;
    compile.function =
        message.starts_at_compiled_function ? stack.front() : stack[stack.size() - 1 - depth];
    compile.function.code = {};
    compile.is_function_inferred = true;
  }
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
