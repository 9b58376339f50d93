#include "importers/torch_logs/message.h"

#include <array>

#include "base/text.h"
#include "messages/shape_message.h"
#include "messages/traceback.h"
#include "store/record_reader.h"

namespace tlview::torch_logs {
namespace {

using enum MessageKind;

constexpr std::string_view kGraphHeading = "TRACED GRAPH";
constexpr std::string_view kCodeHeading = "Output code: ";
constexpr size_t kMaxKeptBytes = size_t{16} << 20U;
constexpr uint32_t kHeadingLines = 3;

// By the words between a graph's rules of equals signs. The first that matches wins.
constexpr auto kGraphNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"__compiled_fn*", "dynamo_output_graph"},
    {"Joint graph*", "aot_joint_graph"},
    {"Backward graph*", "aot_backward_graph"},
    {"Forward graph*", "aot_forward_graph"},
    {"AFTER POST GRAD", "inductor_post_grad_graph"},
    {"BEFORE PRE GRAD", "before_pre_grad_graph"},
    {"Compiled autograd graph", "compiled_autograd_graph"},
});

// By their first words.
constexpr auto kCacheLookupNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"fx graph cache hit", "fx_graph_cache_hit"},
    {"fx graph cache miss", "fx_graph_cache_miss"},
    {"Bypassing FX Graph Cache", "fx_graph_cache_bypass"},
    {"AOTAutograd cache hit", "aotautograd_cache_hit"},
    {"AOTAutograd cache miss", "aotautograd_cache_miss"},
    {"Bypassing autograd cache", "aotautograd_cache_bypass"},
});

std::string_view cache_lookup_name(std::string_view text) {
  for (const auto& [opening, name] : kCacheLookupNames) {
    if (!text.empty() && text.front() == opening.front() && begins(text, opening)) return name;
  }
  return {};
}

MessageKind classify_tagged(std::string_view tag, std::string_view text) {
  if (tag == "trace_bytecode" || tag == "trace_call") return kTagged;  // most of a verbose log
  if (tag == "graph") return kTagged;  // Dynamo's graph a second time, as a table
  if (tag == "trace_source") return kSourceLine;
  if (tag == "graph_breaks") return kBreak;
  if (begins(tag, "recompiles")) return kRecompile;
  if (tag == "guards" && text == "GUARDS:") return kGuards;
  if (text == kGraphHeading) return kGraph;
  if (tag == "output_code" && trim(text) == trim(kCodeHeading)) return kOutputCode;
  if (tag == "bytecode" && contains(text, " BYTECODE ")) return kBytecode;
  return begins(text, "skipping cudagraph") ? kCudagraphSkip : kTagged;
}

bool needs_all_text(MessageKind kind) {
  return kind == kNative || kind == kRecompile || kind == kLimit || kind == kStart ||
         kind == kBreak || kind == kBreakWarning || kind == kShape || kind == kCudagraphSkip ||
         kind == kError;
}

std::string_view graph_name(const Message& message) {
  const std::string_view title = before(after(message.text, "===== "), " =====");
  for (const auto& [pattern, name] : kGraphNames) {
    if (matches(pattern, title)) return name;
  }
  return message.tag;
}

}  // namespace

MessageKind classify(const Line& first) {
  const std::string_view text = first.text;
  if (!first.artifact.empty()) return classify_tagged(first.artifact, text);
  if (first.style == Line::Style::kCpp) return kNative;
  if (begins(text, "WON'T CONVERT ")) return kError;
  // PyTorch 2.0 has no option for them.
  if (first.style == Line::Style::kDated && begins(text, "Graph break: ")) return kBreak;
  if (first.level != 'V' && first.level != 'I') {
    if (is_line_of_limit(text)) return kLimit;
    if (begins(text, "Graph break from `")) return kBreakWarning;
  }
  if (begins(text, "torchdynamo start compiling ")) return kStart;
  if (begins(text, "Step 1: torchdynamo start tracing ")) return kTracing;
  if (is_shape_message(text)) return kShape;
  return cache_lookup_name(text).empty() ? kOther : kCacheLookup;
}

void Message::begin(MessageKind of_kind, const Line& first, uint32_t number, uint64_t at) {
  kind = of_kind;
  tag = first.artifact;
  id = first.id;
  attempt = first.attempt;
  level = first.level;
  rank = first.rank;
  could_have_id = first.style != Line::Style::kBasic;
  line = number;
  offset = at;
  text_bytes = 0;
  lines = 0;
  text.clear();
  outline.clear();
  mention.clear();
}

bool Message::is_alert() const {
  if (kind == kCudagraphSkip) return !id;
  return level != 'V' && level != 'I' && (kind == kOther || kind == kNative || kind == kTagged);
}

void Message::add(std::string_view line_text, uint64_t line_end) {
  end = line_end;
  text_bytes += line_text.size() + 1;
  ++lines;
  if (!is_alert() && (kind == kOther || (kind == kTagged && tag != "guards"))) return;
  const bool is_needed =
      is_alert() || needs_all_text(kind) || (kind != kTagged && lines <= kHeadingLines);
  if (is_needed && text.size() + line_text.size() < kMaxKeptBytes) {
    if (lines > 1) text += '\n';
    text += line_text;
  }
  if (kind == kGraph && is_in_outline(line_text)) outline.append(line_text).push_back('\n');
  if (mention.empty() && ((kind == kGraph && contains(line_text, "# File: ")) ||
                          (kind == kTagged && contains(line_text, "check_tensor(L[")))) {
    mention = line_text;
  }
}

bool is_about_compiling(const Line& line) {
  return line.id || starts_raised_error(line.text) ||
         (line.has_prefix() && classify(line) > MessageKind::kTagged);
}

std::string record_name(const Message& message) {
  switch (message.kind) {
    case kRecompile:
      return "recompile_reasons";
    case kLimit:
      return "recompile_limit";
    case kBreak:
    case kBreakWarning:
      return "dynamo_graph_break_reason";
    case kGraph:
      return std::string(graph_name(message));
    case kOutputCode:
      return "inductor_output_code";
    case kBytecode:  // MODIFIED BYTECODE forward model.py line 9
      return concat(before(after(message.text, " BYTECODE "), " "), '_', before(message.text, " "),
                    "_BYTECODE");
    case kGuards:
      return "dynamo_cpp_guards_str";
    case kCacheLookup:
      return std::string(cache_lookup_name(message.text));
    case kError:
      return "dynamo_error";
    default:
      return message.tag;
  }
}

size_t heading_size(std::string_view text) {
  std::string_view rest = text;
  const std::string_view first = trim(take_line(rest));
  if (first == kGraphHeading) {
    take_line(rest);
    // The class follows the name of a file that has nothing to do with it.
    if (const size_t at = before(rest, "\n").find(" class "); at != kNotFound)
      rest.remove_prefix(at + 1);
  } else if (first != trim(kCodeHeading)) {
    return 0;
  }
  return text.size() - rest.size();
}

}  // namespace tlview::torch_logs
