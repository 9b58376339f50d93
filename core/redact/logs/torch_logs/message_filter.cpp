#include "redact/logs/torch_logs/message_filter.h"

#include <array>

#include "base/text.h"
#include "messages/traceback.h"

namespace tlview::redact {

MessageFilter::MessageFilter(const Pass& pass, const torch_logs::Line& first)
    : pass_(&pass), kind_(torch_logs::classify(first)), content_(content_of(first)) {}

MessageFilter::Content MessageFilter::content_of(const torch_logs::Line& first) {
  using enum Content;
  // The first that matches wins.
  static constexpr auto kByArtifact = std::to_array<std::pair<std::string_view, Content>>({
      {"graph_breaks", kProse},
      {"recompiles*", kGuards},
      {"*guards", kGuards},
      {"trace_source", kQuotation},
      {"trace_call", kQuotation},
      {"*bytecode", kBytecode},
      {"cudagraph*", kProse},
      {"*graph*", kGraph},
      {"*_code", kGraph},
      {"compiled_autograd*", kGraph},
      {"fusion", kGraph},
      {"ir_*", kGraph},
      {"schedule", kGraph},
  });
  for (const auto& [pattern, content] : kByArtifact) {
    if (matches(pattern, first.artifact)) return content;
  }
  // Older releases have no option for these.
  if (first.text.starts_with("TRACE starts_line ")) return kQuotation;
  if (first.text.starts_with("TRACE ") || first.text.starts_with("INLINING ")) return kBytecode;
  return first.text.starts_with("TRACED GRAPH") ? kGraph : kProse;
}

void MessageFilter::assume_frame() {
  if (content_ != Content::kGraph) splitter_.assume_frame();
}

LineLayout MessageFilter::lay_out(std::string_view line) {
  // In the `basic` format, an uncaught exception looks like the rest of the last message.
  if (line == kTracebackHeading) content_ = Content::kProse;
  const LineLayout layout = splitter_.split(line);
  if (content_ == Content::kBytecode && pass_->options.level >= Level::kSource &&
      !layout.names_function)
    return {.source = line, .is_comment = true};
  if (content_ != Content::kQuotation) return layout;
  if (!line.starts_with("TRACE ")) return {.source = line, .place = {.file = quoted_file_}};
  // TRACE starts_line FILE:LINE in F, or TRACE FX call mul from FILE:LINE in F
  const Frame place =
      parse_place(after(line, contains(line, " from ") ? " from " : "starts_line "));
  quoted_file_ = place.file;
  return {.head = line, .place = place};
}

std::optional<std::string> MessageFilter::line(std::string_view line) {
  const LineLayout layout = lay_out(line);
  return pass_->filter.line(line, layout,
                            content_ == Content::kProse ? Context::kProse : Context::kCode);
}

}  // namespace tlview::redact
