#include "importers/torch_logs/process_builder.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "importers/torch_logs/function_names.h"
#include "messages/break_message.h"
#include "messages/guard_text.h"
#include "messages/recompile_message.h"
#include "messages/shape_message.h"
#include "messages/traceback.h"

namespace tlview::torch_logs {
namespace {

using Step = CompileTracker::Step;

constexpr uint64_t kMessagesInDigest = 32;

Step step_of(const Message& message) {
  using enum MessageKind;
  switch (message.kind) {
    case kRecompile:
      return Step::kReasons;
    case kLimit:
      return Step::kLimit;
    case kStart:
      return Step::kStart;
    case kTracing:
      return Step::kTracing;
    case kBreakWarning:
      return Step::kWarning;
    case kBreak:
      return Step::kBreak;
    case kGuards:
      return Step::kGuards;
    case kGraph:
      return record_name(message) == "dynamo_output_graph" ? Step::kGraph : Step::kAny;
    default:
      return Step::kAny;
  }
}

// "forward /path/model.py:18"
Frame parse_named_place(std::string_view text) {
  Frame frame = parse_place(after(text, " "));
  frame.function = before(text, " ");
  return frame;
}

// The id after the highest of those that could not be reused.
std::optional<CompileId> id_after(const std::vector<GuardFailure>& failures) {
  std::optional<CompileId> next;
  for (const GuardFailure& failure : failures) {
    const auto frame = parse_integer<uint32_t>(before(failure.earlier_id, "/"));
    const auto number = parse_integer<uint16_t>(after(failure.earlier_id, "/"));
    if (frame && number) next = std::max(next, std::optional(CompileId{{}, frame, *number + 1U}));
  }
  return next;
}

// The message as far as the model keeps it; nothing if an excerpt has left too little of it.
std::string break_text(std::string_view text) {
  if (text.starts_with("Graph break: ")) return std::string(text);  // its reason is the last line
  const std::string_view own = without_compiler_traceback(text);
  if (own.starts_with("Graph ") || contains(own, "\n  Explanation:")) return std::string(own);
  const size_t first_frame =
      own.find("  File \"", own.size() - after_last(own, "User code traceback:").size());
  const Stack stack = first_frame != kNotFound ? parse_traceback(own.substr(first_frame)) : Stack{};
  if (stack.empty() || contains(stack.back().file, "_dynamo")) return {};
  return concat("Graph Break Reason: The reason is cut off\nUser code traceback:\n",
                own.substr(first_frame));
}

// The line that called into PyTorch. Which function it called is not known.
Frame call_site_in(std::string_view traceback) {
  const Stack stack = parse_last_traceback(traceback);
  const auto inner = std::ranges::find(stack, Origin::kTorch,
                                       [](const Frame& frame) { return origin_of(frame.file); });
  return inner == stack.begin() ? Frame{} : Frame{std::prev(inner)->file, std::prev(inner)->line};
}

std::string_view shape_record_kind(ShapeEvent::Kind kind) {
  constexpr std::array<std::string_view, 4> kNames = {
      "create_symbol", "create_unbacked_symbol", "guard_added", "symbolic_shape_specialization"};
  return kNames[static_cast<size_t>(kind)];
}

}  // namespace

ProcessBuilder::ProcessBuilder(Log& log, Input& input, const Line& first)
    : log_(log),
      process_(std::make_unique<Process>()),
      compiles_(*process_),
      records_(log, *process_),
      op_sites_(log, *process_) {
  process_->input = &input;
  process_->pid = first.pid;
  process_->start = first.time;
  task_ = first.task;
  auto reader = std::make_unique<Reader>(input);
  reader_ = reader.get();
  process_->reader = std::move(reader);
}

void ProcessBuilder::count(const Line& first) {
  if (process_->record_count++ < kMessagesInDigest) digest_.add(first.time).add(trim(first.text));
}

Frame ProcessBuilder::keep(const Frame& frame) {
  const Frame kept = log_.keep(frame);
  if (kept.file.starts_with('/')) source_files_.insert(kept.file);
  return kept;
}

void ProcessBuilder::name_function(Compile& compile, const Frame& function, bool is_inferred) {
  if (!function) return;
  const Frame kept = keep({function.file, function.line, function.function});
  if (compile.function && (is_inferred || !compile.is_function_inferred)) return;
  compile.function = kept;
  compile.is_function_inferred = is_inferred;
}

Compile* ProcessBuilder::compile_of(const Message& message) {
  const Step step = step_of(message);
  if (message.id) {
    Compile& compile = compiles_.with_id(message.id, message.attempt, step);
    compile.last_attempt = std::max(compile.last_attempt, message.attempt);
    return &compile;
  }
  const bool is_of_latest = !message.could_have_id && message.kind != MessageKind::kOther &&
                            message.kind != MessageKind::kError;
  if (step == Step::kAny && !is_of_latest) return nullptr;
  return &compiles_.without_id(step);
}

void ProcessBuilder::add(const Message& message) {
  using enum MessageKind;
  Compile* compile = compile_of(message);
  if (message.kind == kShape || message.kind == kNative)
    op_sites_.add_stack_trace(message.text, message.line);
  switch (message.kind) {
    case kOther:
    case kNative:
      return;
    case kRecompile:
      return read_recompile(message, *compile);
    case kLimit:
      return read_limit(message, *compile);
    case kStart:
    case kTracing:
      return read_start(message, *compile);
    case kBreak:
    case kBreakWarning:
      return read_break(message, *compile);
    case kShape:
      return read_shapes(message, compile);
    case kError:
      add_error(message, compile != nullptr ? compile : compiles_.latest());
      return;
    default:
      return read_artifact(message, compile);
  }
}

void ProcessBuilder::add_guard_failure(Compile& compile, std::string_view reason) {
  const GuardFailure failure = parse_guard_failure(reason);
  compile.guard_failures.push_back(
      {log_.strings.intern(failure.earlier_id), log_.strings.intern(failure.text)});
}

void ProcessBuilder::read_recompile(const Message& message, Compile& compile) {
  const RecompileMessage parsed = RecompileMessage::parse(message.text);
  name_function(compile, parsed.function, false);
  for (const std::string& reason : parsed.reasons) add_guard_failure(compile, reason);
  compile.guard_failures_record = records_.add_artifact(message, &compile);
  if (const auto id = compile.id ? std::nullopt : id_after(compile.guard_failures))
    compiles_.give_id(compile, *id);
}

void ProcessBuilder::read_limit(const Message& message, Compile& compile) {
  const LimitMessage parsed = LimitMessage::parse(message.text);
  name_function(compile, parsed.function, false);
  compile.limit = {log_.strings.intern(parsed.setting), parsed.limit};
  const uint32_t record = records_.add_artifact(message, &compile);
  if (!compile.guard_failures.empty() || parsed.last_reason.empty()) return;
  add_guard_failure(compile, parsed.last_reason);
  compile.guard_failures_record = record;
}

void ProcessBuilder::read_start(const Message& message, Compile& compile) {
  const std::string_view heading = after(after(first_line(message.text), " start "), " ");
  name_function(compile, parse_named_place(before(heading, ", stack (")), false);
  if (message.kind != MessageKind::kStart) return;
  Stack& stack = log_.stacks.emplace_back();
  for (const Frame& frame : parse_traceback(message.text)) stack.push_back(keep(frame));
  compile.stack = &stack;
  records_.add_without_payload("dynamo_start", message, &compile);
}

void ProcessBuilder::read_break(const Message& message, Compile& compile) {
  const uint32_t record = records_.add_artifact(message, &compile);
  for (const std::string& each : opens_explained_break(first_line(message.text))
                                     ? explained_breaks(message.text)
                                     : std::vector{break_text(message.text)}) {
    if (each.empty()) continue;
    const std::string_view text = log_.strings.intern(each);
    compile.breaks.push_back({text, record});
    if (!seen_breaks_.insert(text.data()).second) continue;
    for (const Frame& frame : parse_traceback(after_last(text, "ser code "))) keep(frame);
  }
}

void ProcessBuilder::read_shapes(const Message& message, Compile* compile) {
  for (const Frame& frame : parse_traceback(after(message.text, "User Stack"))) keep(frame);
  for (const std::string_view line : split(message.text, "\n")) {
    std::optional<ShapeEvent> parsed = parse_shape_message(line);
    if (!parsed) continue;
    for (Frame& frame : parsed->user_stack) frame = keep(frame);
    if (compile != nullptr && !parsed->user_stack.empty())
      name_function(*compile, parsed->user_stack.back(), true);
    const uint32_t record =
        records_.add_without_payload(shape_record_kind(parsed->kind), message, compile);
    reader_->keep(process_->records[record], std::move(*parsed));
  }
}

void ProcessBuilder::read_artifact(const Message& message, Compile* compile) {
  using enum MessageKind;
  uint32_t record = kNoIndex;
  if (message.kind == kTagged || message.kind == kSourceLine) {
    records_.add_to_run(message, compile);
  } else if (message.kind == kGuards) {
    records_.begin_run(message, compile);
  } else {
    record = records_.add_artifact(message, compile);
  }
  if (compile == nullptr) return;

  if (message.kind == kCudagraphSkip && message.id) {
    compile->metrics.push_back({.pass = Metrics::Pass::kRuntime,
                                .record = record,
                                .cudagraph_skip_reason = log_.strings.intern(message.text)});
  } else if (message.kind == kSourceLine && !compile->function) {
    // TRACE starts_line /path/model.py:16 in forward ()
    name_function(*compile, parse_place(after(first_line(message.text), "starts_line ")), false);
  } else if (message.kind == kBytecode) {
    const std::string_view heading = after(first_line(message.text), " BYTECODE ");
    name_function(*compile, parse_named_place(replace_all(trim(heading), " line ", ":")), false);
  } else if (message.kind == kGraph && step_of(message) == Step::kGraph) {
    reader_->keep_outline(process_->records[record], log_.strings.intern(message.outline));
    name_function(*compile, parse_place(before(after(message.mention, "# File: "), ", code: ")),
                  true);
  } else if (message.kind == kTagged && !message.mention.empty()) {
    name_function(*compile, GuardText::parse(after(message.mention, "check_tensor")).place, true);
  }
}

bool ProcessBuilder::add_error(const Message& message, Compile* latest) {
  op_sites_.add_stack_trace(message.text, message.line);
  const std::optional<RaisedError> error = RaisedError::parse(message.text);
  if (!error) return false;
  Frame function = error->user_stack.empty() ? Frame{} : error->user_stack.front();
  const Frame refused = parse_refused_function(first_line(message.text));
  if (refused) function = refused;

  // A launcher or a server prints the same crash again as it passes it on.
  if (const Compile* last = compiles_.latest();
      !message.id && last != nullptr && last->failure() != nullptr && !last->fell_back &&
      last->failure()->fail_reason == error->reason &&
      identity_of({call_site_in(message.text)}) == last_call_site_)
    return true;
  last_call_site_ = identity_of({call_site_in(message.text)});

  // The latest compile to be logged need not be the one that failed.
  const auto could_have_failed = [&](const Compile& compile) {
    const Step step = compiles_.step_of(compile);
    if (step == Step::kGuards || compile.failure() != nullptr) return false;
    if (compile.function && !compile.is_function_inferred && function)
      return compile.function.function == function.function;
    const bool is_backends =
        error->type == "BackendCompilerFailed" || error->type == "InductorError";
    return step == Step::kStart || step == Step::kTracing || step == Step::kLimit ||
           (step == Step::kGraph && is_backends);
  };
  const bool is_known = latest != nullptr && (message.id || could_have_failed(*latest));
  Compile& compile = is_known ? *latest : compiles_.add_without_id(Step::kGuards);
  name_function(compile, function ? function : call_site_in(message.text), !refused);
  compile.fell_back = message.level == 'I';

  Metrics& metrics = compile.metrics.emplace_back();
  metrics.record = records_.add_artifact(message, &compile);
  metrics.fail_type = log_.strings.intern(error->type);
  metrics.fail_reason = log_.strings.intern(error->reason);
  if (!error->user_stack.empty()) metrics.fail_frame = keep(error->user_stack.back());
  return true;
}

std::unique_ptr<Process> ProcessBuilder::finish(Topics topics) {
  infer_function_names(*process_);
  process_->topics = topics;
  process_->source_files.assign(source_files_.begin(), source_files_.end());
  process_->digest = digest_.hex();
  return std::move(process_);
}

}  // namespace tlview::torch_logs
