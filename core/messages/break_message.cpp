#include "messages/break_message.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "messages/traceback.h"

namespace tlview {
namespace {

constexpr std::string_view kUserTraceback = "\nUser code traceback:";
// With TORCHDYNAMO_VERBOSE, this stands between the callers and the traced frames.
constexpr std::string_view kTracingStarted = "tracing attempt started here ====";
constexpr std::string_view kReprOfStack = ", user_stack=[<";
constexpr std::string_view kExplanation = "\n  Explanation:";

// The lines that continue a section are indented by four spaces.
void append_line(std::string& section, std::string_view line) {
  consume(line, "    ");
  section += concat('\n', line);
}

void read_sections(std::string_view text, Explanation& explanation) {
  std::string* section = nullptr;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    if (consume(line, "  Explanation:")) {
      section = &(explanation.detail = line);
    } else if (consume(line, "  Hint:")) {
      section = &explanation.hints.emplace_back(line);
    } else if (consume(line, "  Developer debug context:")) {
      section = &(explanation.context = line);
    } else if (line.starts_with(" For more details about this graph break")) {
      explanation.registry_number = parse_integer<uint32_t>(before(after_last(line, "/gb"), "."));
      break;
    } else if (!line.empty() && !line.starts_with(' ')) {
      break;
    } else if (section != nullptr) {
      append_line(*section, line);
    }
  }
  explanation.detail = std::string(trim(explanation.detail));
  explanation.context = std::string(trim(explanation.context));
  for (std::string& hint : explanation.hints) hint = std::string(trim(hint));
}

BreakMessage parse_backend_refusal(std::string_view heading) {
  BreakMessage message = {.place = parse_refused_function(heading)};
  message.explanation.title = "The backend could not compile the graph";
  message.is_secondary = true;
  return message;
}

// A heading, then the traced frames, then perhaps the compiler's own traceback.
BreakMessage parse_short_form(std::string_view text) {
  BreakMessage message;
  // PyTorch 2.0 has the first frame on the heading's line.
  constexpr std::string_view kUserCode = "from user code at";
  std::string_view heading = before(first_line(text), kUserCode);
  const bool has_reason = heading != first_line(text);
  message.user_stack =
      parse_traceback(before(has_reason ? after(text, kUserCode) : text, "\nTraceback ("));
  if (!message.user_stack.empty()) message.place = message.user_stack.back();
  message.starts_at_compiled_function = true;

  if (heading.starts_with("Graph break from ")) {
    message.explanation.title = before(heading, ",");
    message.explanation.hints = {"Set `torch._dynamo.config.capture_scalar_outputs = True`."};
    message.is_secondary = true;
  } else if (heading.starts_with("Graph break: skip") || !has_reason) {
    message.explanation.title = "Dynamo could not resume after a graph break here";
    message.is_secondary = true;
  } else {
    // PyTorch 2.1 has the reason in the heading, and the next releases as an exception.
    const std::optional<RaisedError> error = RaisedError::parse(text);
    const std::string_view reason = trim(error ? error->reason : after(heading, ": "));
    message.explanation = Explanation::parse(reason.empty() ? "The reason is cut off" : reason);
  }
  return message;
}

}  // namespace

Explanation Explanation::parse(std::string_view text) {
  Explanation explanation;
  if (const size_t at = text.find(kExplanation); at != kNotFound) {
    // Above the title, newer releases say what Dynamo was doing when it met the break.
    explanation.title = first_line(after_last(text.substr(0, at), "\n\n"));
    read_sections(text.substr(at + 1), explanation);
  } else {
    text = trim(text);
    explanation.title = trim(take_line(text));
    explanation.detail = trim(text);
  }
  consume(explanation.title, "Unsupported: ");
  if (explanation.title.size() > 2 && explanation.title.starts_with('\'') &&
      explanation.title.ends_with('\'')) {
    explanation.title = explanation.title.substr(1, explanation.title.size() - 2);
  }
  return explanation;
}

std::string_view Explanation::reason() const {
  const bool is_heading = title.starts_with("Encountered graph break") ||
                          title.starts_with("Failed to handle graph break");
  std::string_view text = is_heading && !detail.empty() ? first_line(detail) : title;
  consume(text, "Consider annotating your code using torch._check*(). ");
  for (const std::string_view hint : {"; to enable", ". To ", ". This ", ". Please", " (unhinted"})
    text = before(text, hint);
  return text;
}

std::optional<std::string> Explanation::url() const {
  if (!registry_number) return std::nullopt;
  std::string number = std::to_string(*registry_number);
  if (number.size() < 4) number.insert(0, 4 - number.size(), '0');
  return concat("https://meta-pytorch.github.io/compile-graph-break-site/gb/gb", number, ".html");
}

BreakMessage BreakMessage::parse(std::string_view text) {
  text = trim(text);
  if (text.starts_with("WON'T CONVERT ")) return parse_backend_refusal(first_line(text));
  if (text.starts_with("Graph break: ") || text.starts_with("Graph break from "))
    return parse_short_form(text);

  BreakMessage message;
  const bool is_explained = opens_explained_break(first_line(text));
  const std::string_view stack_label = is_explained ? "User Stack:" : kUserTraceback;
  if (is_explained) text = trim(after(text, "\n"));
  if (text.starts_with("Graph break") && contains(first_line(text), " user code at ")) {
    message.place = parse_place(trim(after(take_line(text), " user code at ")));
  }
  const std::string_view stack = after(text, stack_label);
  message.user_stack = parse_traceback(stack);
  append(message.user_stack, parse_traceback(after(after(stack, kTracingStarted), "\n")));
  if (!consume(text, "Graph Break Reason:")) consume(text, "Reason:");
  message.explanation = Explanation::parse(before(text, stack_label));

  for (const Frame& frame : message.user_stack) {
    const bool is_place = frame.file == message.place.file && frame.line == message.place.line;
    if (is_place) message.place = frame;
  }
  if (!message.place && !message.user_stack.empty()) message.place = message.user_stack.back();
  return message;
}

const BreakMessage& BreakMessages::parse(std::string_view text) {
  const auto [entry, is_new] = parsed_.try_emplace(text.data());
  if (is_new) entry->second = BreakMessage::parse(text);
  return entry->second;
}

bool opens_explained_break(std::string_view line) {
  if (contains(line, kReprOfStack)) return contains(line, "reason=");
  line = line.substr(std::min(line.find_first_not_of(' '), line.size()));
  return consume(line, "Break Reason ") && consume_integer<uint32_t>(line) && line == ":";
}

std::vector<std::string> explained_breaks(std::string_view text) {
  std::string_view line = first_line(text);
  if (!contains(line, kReprOfStack)) return {std::string(before(text, "\nOps per Graph:"))};
  std::vector<std::string> breaks;
  for (; contains(line, kReprOfStack); line = after(after(line, kReprOfStack), ">]")) {
    std::string_view reason = before(after(line, "reason="), kReprOfStack);
    if (reason.size() >= 2) reason = reason.substr(1, reason.size() - 2);
    std::string_view frames = before(after(line, kReprOfStack), ">]");
    consume_suffix(frames, ">");
    breaks.push_back(concat("Break Reason 1:\nReason: ", replace_all(reason, "\\n", "\n"),
                            "\nUser Stack:\n<", replace_all(frames, ">, <", ">\n<"), '>'));
  }
  return breaks;
}

std::string_view without_compiler_traceback(std::string_view message) {
  const size_t user_traceback = message.find(kUserTraceback);
  return message.substr(0, message.find("\nTraceback (most recent call last):",
                                        user_traceback == kNotFound ? 0 : user_traceback));
}

}  // namespace tlview
