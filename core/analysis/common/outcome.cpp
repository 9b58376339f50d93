#include "analysis/common/outcome.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "store/facts.h"
#include "store/record_kinds.h"

namespace tlview {
namespace {

const Ending& ending_of(const Process& process) {
  return process.worked_out.once([&] { return fact_of<Ending>(process); });
}

bool is_limit(const Metrics& failure) {
  const std::string_view title = first_line(failure.fail_reason);
  return contains(failure.fail_type, "Limit") || contains(title, "recompile limit exceeded") ||
         title.ends_with("_limit reached");
}

// Not by num_graph_breaks, which is also set in compiles that have none.
bool has_break(const Compile& compile, const Metrics& forward) {
  return !compile.breaks.empty() || std::ranges::any_of(forward.restart_reasons, is_break_restart);
}

bool never_finished(const Compile& compile) {
  const Process& process = *compile.process;
  if (ending_of(process).is_timed) return !open_steps(compile).empty();
  // With no timing events to go by: it started, nothing came after it, and it never got as far as
  // its guards or a backend that, like vLLM's, takes over without metrics.
  return compile.stack != nullptr && compile.index + 1 == process.compiles.size() &&
         find_records(compile, {"vllm_*", kinds::kGuardTree}).empty();
}

bool backward_never_finished(const Compile& compile) {
  const bool has_backward = is_among(Metrics::Pass::kBackward, compile.metrics, &Metrics::pass);
  return !has_backward && std::ranges::any_of(open_steps(compile), is_backward_step);
}

// Dynamo's words for giving up on a frame, in the releases that have any.
bool says_frame_is_skipped(const LoggedBreak& logged) {
  return logged.text.starts_with("Graph break: skip") ||
         contains(logged.text, "results in a skip") ||
         contains(logged.text, "Skipping the frame and falling back") ||
         contains(logged.text, "will skip tracing the frame");
}

// For a log that has no metrics at all.
Outcome outcome_by_messages(const Compile& compile) {
  if (std::ranges::any_of(compile.breaks, says_frame_is_skipped)) return Outcome::kSkipped;
  if (!compile.breaks.empty()) return Outcome::kBreak;
  const bool is_whole = compile.process->topics.has(Topic::kBreaks) &&
                        compile.find_record(kinds::kOutputGraph) != nullptr;
  return is_whole ? Outcome::kOk : Outcome::kNoMetrics;
}

}  // namespace

bool is_break_restart(std::string_view restart_reason) {
  // A restart with no reason of its own is logged as its class, or in older releases as unknown.
  return restart_reason != "Unknown reason" && !restart_reason.ends_with("RestartAnalysis'>") &&
         !restart_reason.starts_with("autograd.grad consumed") &&
         !restart_reason.starts_with("source-less requires_grad_()");
}

Ending Ending::read(const Process& process) {
  Ending ending = {.is_timed = !process.timeline.spans().empty()};
  for (const uint32_t index : process.timeline.open()) {
    const Span& span = process.timeline.spans()[index];
    if (span.compile != kNoIndex) ending.open_spans.push_back({span.name, span.compile});
  }
  return ending;
}

std::vector<std::string_view> open_steps(const Compile& compile) {
  std::vector<std::string_view> names;
  for (const OpenStep& step : ending_of(*compile.process).open_spans) {
    if (step.compile == compile.index) names.push_back(step.name);
  }
  return names;
}

Outcome outcome_of(const Compile& compile) {
  const Metrics* forward = compile.forward();
  if (const Metrics* failure = compile.failure()) {
    if (compile.limit || is_limit(*failure)) return Outcome::kLimit;
    // Under fullgraph=True the same error reaches the user, and no break is logged.
    const bool fell_back =
        failure == forward && !compile.breaks.empty() &&
        (failure->fail_type == "Unsupported" || failure->fail_type == "UserError");
    return fell_back || compile.fell_back ? Outcome::kSkipped : Outcome::kFailed;
  }
  if (compile.limit) return Outcome::kLimit;
  if (!compile.process->topics.has(Topic::kMetrics)) return outcome_by_messages(compile);
  if (forward == nullptr) {
    if (never_finished(compile)) return Outcome::kUnfinished;
    // PyTorch 2.5 logs the failed guards of the call that hits the limit, and nothing else.
    if (compile.stack == nullptr && !compile.guard_failures.empty()) return Outcome::kLimit;
    return compile.id.frame ? Outcome::kNoMetrics : Outcome::kOk;
  }
  if (backward_never_finished(compile)) return Outcome::kUnfinished;
  const bool made_code = forward->op_count || forward->guard_count;
  if (has_break(compile, *forward)) return made_code ? Outcome::kBreak : Outcome::kSkipped;
  return forward->op_count > 0 ? Outcome::kOk : Outcome::kEmpty;
}

std::string_view describe(Outcome outcome) {
  constexpr std::array kSentences = {
      "Compiled into one graph.",
      "Compiled up to a graph break. What follows the break is compiled separately.",
      "Made no graph: Dynamo found no tensor operations to compile, or skipped the frame.",
      "Not compiled: Dynamo could not resume after a graph break, so it runs eagerly.",
      "Not compiled: the function had reached the recompile limit.",
      "Failed with an error.",
      "Never finished: the log ends during this compile.",
      ("The log does not say how this compile ended, which is normal in console output, with "
       "vLLM and with export.")};
  static_assert(kSentences.size() == names_of(Outcome()).size());
  return kSentences[static_cast<size_t>(outcome)];
}

}  // namespace tlview
