#include "redact/logs/xla/text_rewriter.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "messages/cpp_stack.h"
#include "messages/traceback.h"
#include "redact/logs/names.h"
#include "redact/logs/outlines.h"
#include "redact/text/vocabulary.h"

namespace tlview::redact {
namespace {

constexpr auto kAnalyses = std::to_array<std::string_view>(
    {"Compilation Analysis:", "Execution Analysis:", "Post Compilation Analysis:",
     "Unexpected Execution Analysis:"});

// How XLA's and Lazy Tensor Core's other lines begin.
constexpr auto kWordings = std::to_array<std::string_view>({"[ScheduleSyncTensorsGraph]",
                                                            "[dynamo]",
                                                            "TensorsGraphInfo:",
                                                            "Python Stacktrace:",
                                                            "Hashes: ",
                                                            "Root Hashes: ",
                                                            "Graph Hash: ",
                                                            "Graph Name: ",
                                                            "Computation hash: ",
                                                            "## BEGIN_GRAPH",
                                                            "## END_GRAPH",
                                                            "[MetricsData; ",
                                                            "pt-xla-profiler: ",
                                                            "FRAME (count=",
                                                            "Unlowered Op",
                                                            "Python Frames:",
                                                            "C++ Frames:",
                                                            "[TAG ",
                                                            "*** Begin stack trace",
                                                            "*** End stack trace",
                                                            "========Python ",
                                                            "=========CPP ",
                                                            "==========Lower Ops "});

template <size_t Count>
std::string_view opening_among(const std::array<std::string_view, Count>& openings,
                               std::string_view line) {
  const auto found =
      std::ranges::find_if(openings, [&](std::string_view each) { return line.starts_with(each); });
  return found != openings.end() ? *found : "";
}

bool names_metric(std::string_view line) {
  return (consume(line, "Metric: ") || consume(line, "Counter: ")) && !contains(line, " ");
}

// "  Accumulator: 06m09s401ms746.001us", whose units would pass for a name.
bool is_metric_value(std::string_view line) {
  if (!consume(line, "  ") ||
      !is_listed(" TotalSamples Accumulator Counter Value ValueRate Rate Percentiles ",
                 before(line, ": ")))
    return false;
  consume_suffix(line, " / second");
  return after(line, ": ").find_first_not_of("0123456789.+-e%=; BKMGTPdhmsu") == kNotFound;
}

}  // namespace

XlaTextRewriter::Block XlaTextRewriter::block_after(std::string_view line, Block block) {
  using enum Block;
  if (line == "[ScheduleSyncTensorsGraph]" || line == "[dynamo]") return kSaved;
  if (line == "Python Frames:") return kCall;
  if (line == "*** Begin stack trace ***") return kSymbols;
  if (contains(line, "Lower Ops BEGIN")) return kLoweredOp;
  if (line == kTracebackHeading) return kTraceback;
  if (names_metric(line)) return kMetric;
  switch (block) {
    case kSaved:
      return line.starts_with("## ") ? kNone : block;
    case kMetric:  // other output may come in the middle of a report
      return block;
    case kSymbols:
      return line.empty() || line.starts_with(' ') || line.starts_with('\t') ? block : kNone;
    case kLoweredOp:
      return kNone;
    default:
      return line.starts_with(' ') ? block : kNone;
  }
}

std::string_view XlaTextRewriter::view_of(std::string_view line) const {
  if (block_ == Block::kSaved || !opening_among(kAnalyses, line).empty()) return "graphs";
  return block_ == Block::kCall || block_ == Block::kSymbols || parse_cpp_frame(line) ? "ops"
                                                                                      : "overview";
}

std::string XlaTextRewriter::wording(std::string_view line) {
  return filter_.symbol(line, kUnknownSymbol);
}

std::string XlaTextRewriter::rewrite_detail(std::string_view line) {
  if (const std::optional<Frame> frame = parse_lazy_frame(line)) {
    return filter_.line(line, {.head = line, .place = *frame, .is_frame = true}, Context::kKey)
        .value_or("");
  }
  std::string_view name = trim(line);
  if (!consume(name, "Graph Name: ")) return wording(line);
  return concat(std::string_view(line.data(), name.data()), rewrite_users_name(filter_, name));
}

std::optional<std::string> XlaTextRewriter::rewrite_known(std::string_view line) {
  if (line.empty() || (block_ == Block::kMetric && is_metric_value(line))) return std::string(line);
  if (const std::string_view analysis = opening_among(kAnalyses, line); !analysis.empty())
    return concat(analysis, rewrite_detail(line.substr(analysis.size())));
  const bool is_frame =
      (block_ == Block::kSaved || block_ == Block::kCall) && parse_lazy_frame(line);
  const bool is_symbol = block_ == Block::kSymbols && block_after(line, block_) == block_;
  if (is_frame || !opening_among(kWordings, line).empty()) return rewrite_detail(line);
  if (is_symbol || names_metric(line) || block_ == Block::kLoweredOp) return wording(line);
  return std::nullopt;
}

// Tracebacks, C++ stack traces, and the program's own output.
std::optional<std::string> XlaTextRewriter::rewrite_other(std::string_view line,
                                                          const LineLayout& layout) {
  // Output that is to go is filtered too, so that the report shows what is in it.
  std::optional<std::string> scrubbed = filter_.line(line, layout, Context::kProse);
  if (level_ == Level::kIdentity) return scrubbed;
  // It marks the frame that printed the stack, which is no part of the call.
  if (!scrubbed && contains(line, "print_stack(")) return "    traceback.print_stack()";
  const bool is_message = block_ == Block::kTraceback && !line.starts_with(' ');
  if (!scrubbed || layout.is_frame || is_message || line == kTracebackHeading ||
      is_cpp_trace_line(line))
    return scrubbed;
  return "";  // which keeps the blocks on either side apart
}

std::optional<std::string> XlaTextRewriter::rewrite(std::string_view line) {
  const LineLayout layout = splitter_.split(line);
  std::optional<std::string> written = rewrite_known(line);
  if (!written) written = rewrite_other(line, layout);
  block_ = block_after(line, block_);
  return written;
}

}  // namespace tlview::redact
