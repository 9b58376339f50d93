#include "redact/logs/op_trace/rewriter.h"

#include <algorithm>

#include "base/text.h"
#include "redact/logs/input_lines.h"
#include "redact/logs/json_edit.h"
#include "redact/logs/names.h"
#include "redact/text/vocabulary.h"

namespace tlview::redact {
namespace {

constexpr std::string_view kHeader = "tlview_op_trace";

using StringEditor = std::function<std::string(std::string_view)>;

// A value with each of its strings edited. The format has no objects within a line.
std::string edit_strings(std::string_view json, const StringEditor& edit) {
  if (json.starts_with('"')) return encode_string(edit(decode_string(json)));
  if (json.starts_with('{')) return "null";
  if (json.find_first_of("\"{") == kNotFound) return std::string(json);
  return edit_members(json,
                      [&](const JsonMember& item) {
                        return EditedMember{"", edit_strings(item.value, edit)};
                      })
      .value_or("null");
}

class CallsRewriter {
 public:
  CallsRewriter(const Analyses& analyses, const Input& input, Level level, TextFilter& filter,
                Redaction& redaction)
      : analyses_(analyses), input_(input), level_(level), filter_(filter), redaction_(redaction) {}

  std::string rewrite(const InputLine& line) {
    const std::string_view json = trim(line.text);
    if (!json.starts_with('{') || !skim_object(json, members_) || members_.empty()) return {};
    const std::string_view kind = members_.front().key;
    if (kind == kHeader) begin();
    if (pid_ == 0) return {};
    if (kind != kHeader && !is_listed(" frame stack site calls end ", kind)) {
      ++redaction_.dropped_records;
      return {};
    }
    ++redaction_.records;
    redaction_.tally.place = {.input = &input_, .line = line.number, .view = "ops"};
    if (kind == "site") {
      redaction_.tally.add(Kind::kArchitecture, decode_string(field("op")));
      redaction_.tally.end_line({}, {});
    }
    const std::optional<std::string> edited =
        edit_members(json, [&](const JsonMember& member) -> std::optional<EditedMember> {
          std::optional<std::string> value = rewrite_field(member.key, member.value);
          if (!value) return std::nullopt;
          return EditedMember{std::string(member.key), std::move(*value)};
        });
    return edited ? *edited + '\n' : "";
  }

 private:
  std::string_view field(std::string_view key) const {
    const auto found = std::ranges::find(members_, key, &JsonMember::key);
    return found != members_.end() ? found->value : "";
  }

  // By the order of the log's processes, so that files written one at a time do not share a pid.
  void begin() {
    const auto own = std::ranges::find_if(analyses_.processes(), [&](const Process* process) {
      return process->input == &input_ && process->start == decode_string(field("start")) &&
             process->pid == parse_integer<uint64_t>(field("pid")).value_or(0);
    });
    pid_ = own != analyses_.processes().end() ? analyses_.log().number_of(**own) : 0;
  }

  std::string thread_name(std::string_view name) {
    // Python's own are "MainThread", "Dummy-1" and "Thread-2 (its function)".
    const std::string_view first = before(name, " ");
    if (!is_listed(" MainThread Dummy- Thread- ThreadPoolExecutor-_ ",
                   without_digits(std::string(first))))
      return rewrite_users_name(filter_, name);
    return concat(first, rewrite_users_name(filter_, name.substr(first.size())));
  }

  std::string rewrite_string(std::string_view key, std::string_view text) {
    if (key == "file") return filter_.path(text);
    if (key == "op" || key == "ops") return rewrite_operator(filter_, text);
    if (key == "thread") return thread_name(text);
    if (key != "function")
      return filter_.text(text, key == "cpp_frames_missing" ? Context::kProse : Context::kKey);
    const std::string file = decode_string(field("file"));
    return field("cpp") == "true" ? filter_.symbol(text, file) : filter_.function(text, file);
  }

  std::optional<std::string> rewrite_field(std::string_view key, std::string_view json) {
    if (key == "pid") return concat(pid_);
    if (key == "code") {
      const std::optional<std::string> code =
          filter_.source_line(decode_string(json), decode_string(field("file")));
      return code ? std::optional(encode_string(*code)) : std::nullopt;
    }
    if (key == "shapes" && level_ == Level::kStructure) return "[]";
    if (key != kHeader &&
        !is_listed(" backward calls cpp cpp_frames_missing device end file frame frames function "
                   "line op ops python rank shapes site stack start thread torch ",
                   key))
      return std::nullopt;
    return edit_strings(json, [&](std::string_view text) { return rewrite_string(key, text); });
  }

  const Analyses& analyses_;
  const Input& input_;
  Level level_;
  TextFilter& filter_;
  Redaction& redaction_;
  std::vector<JsonMember> members_;  // of the line
  size_t pid_ = 0;                   // as written; 0 in a process that is not selected
};

}  // namespace

void rewrite_op_trace(Analyses& analyses, const Options& options, TextFilter& filter,
                      Redaction& redaction, ChunkSink* output) {
  for (const Input* input : selected_inputs(analyses)) {
    CallsRewriter rewriter(analyses, *input, options.level, filter, redaction);
    if (!rewrite_lines(*input, output,
                       [&](const InputLine& line) { return rewriter.rewrite(line); }))
      return;
  }
}

}  // namespace tlview::redact
