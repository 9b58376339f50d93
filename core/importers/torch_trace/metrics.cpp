#include "importers/torch_trace/metrics.h"

#include "base/json_reader.h"
#include "base/text.h"

namespace tlview::torch_trace {
namespace {

class Fields {
 public:
  Fields(const std::vector<JsonMember>& members, StringPool& strings)
      : members_(members), strings_(strings) {}

  std::string_view raw(std::string_view key) const {
    for (const JsonMember& member : members_) {
      if (member.key == key) return member.value;
    }
    return {};
  }

  std::string_view text(std::string_view key) const {
    return strings_.intern(decode_string(raw(key)));
  }

  std::vector<std::string_view> texts(std::string_view key) const {
    std::vector<std::string_view> texts;
    if (!raw(key).starts_with("[\"")) return texts;
    const JsonDocument list(raw(key));
    for (const JsonValue item : list.root().items()) texts.push_back(strings_.intern(item.text()));
    return texts;
  }

  std::optional<int64_t> integer(std::string_view key) const {
    return parse_integer<int64_t>(raw(key));
  }

  // Newer releases count in microseconds and keep the older field in seconds beside it.
  std::optional<double> seconds(std::string_view in_microseconds,
                                std::string_view in_seconds = {}) const {
    std::optional<double> value = parse_number(raw(in_microseconds));
    value = value ? *value / 1e6 : parse_number(raw(in_seconds));
    return value >= 0.0 ? value : std::nullopt;
  }

 private:
  const std::vector<JsonMember>& members_;
  StringPool& strings_;
};

// PyTorch 2.4 writes "<class 'torch._dynamo.exc.Unsupported'>".
std::string_view bare_class_name(std::string_view type) {
  if (consume(type, "<class '")) type = before(type, "'");
  return after_last(type, ".");
}

Metrics::Pass pass_of(std::string_view kind, std::string_view fail_type) {
  if (kind.ends_with("_runtime")) return Metrics::Pass::kRuntime;
  // PyTorch 2.6 files the compile that hits the limit as a backward one.
  if (kind == "compilation_metrics" || fail_type == "RecompileLimitExceeded") {
    return Metrics::Pass::kForward;
  }
  return Metrics::Pass::kBackward;
}

}  // namespace

bool is_metrics_kind(std::string_view kind) {
  consume_suffix(kind, "_runtime");
  return kind.ends_with("compilation_metrics");
}

MetricsRecord read_metrics(std::string_view kind, const std::vector<JsonMember>& members,
                           StringPool& strings) {
  const Fields fields(members, strings);
  Metrics metrics;
  metrics.fail_type = bare_class_name(fields.text("fail_type"));
  metrics.fail_reason = fields.text("fail_reason");
  metrics.fail_frame.file = fields.text("fail_user_frame_filename");
  metrics.fail_frame.line = line_number(fields.integer("fail_user_frame_lineno"));
  metrics.pass = pass_of(kind, metrics.fail_type);

  metrics.seconds = fields.seconds("duration_us", "entire_frame_compile_time_s");
  metrics.backend_seconds =
      fields.seconds("aot_autograd_cumulative_compile_time_us", "backend_compile_time_s");
  metrics.inductor_seconds =
      fields.seconds("inductor_cumulative_compile_time_us", "inductor_compile_time_s");
  metrics.codegen_seconds =
      fields.seconds("inductor_code_gen_cumulative_compile_time_us", "code_gen_time_s");
  metrics.seconds_before_restart =
      fields.seconds("dynamo_compile_time_before_restart_us", "dynamo_time_before_restart_s");
  metrics.guard_seconds = fields.seconds("guard_latency_us");
  // PyTorch 2.4 has no total for a backward compile, nor for one that made no graph.
  if (!metrics.seconds) metrics.seconds = metrics.inductor_seconds;
  if (!metrics.seconds) metrics.seconds = metrics.seconds_before_restart;

  metrics.guard_count = fields.integer("guard_count");
  metrics.op_count = fields.integer("graph_op_count");
  metrics.restart_reasons = fields.texts("restart_reasons");
  metrics.cudagraph_skip_reason = fields.text("cudagraph_skip_reason");

  Frame function;
  function.file = fields.text("co_filename");
  function.line = line_number(fields.integer("co_firstlineno"));
  function.function = fields.text("co_name");
  return {std::move(metrics), function, fields.text("pytorch_version")};
}

// PyTorch writes name and ts before the arguments, which may have the same keys, and ph after them.
std::optional<Event> Event::parse(std::string_view json) {
  const std::string_view name = trim(after(json, "\"name\":"));
  const std::optional<double> time = parse_number(after(json, "\"ts\":"));
  const std::string_view phase = trim(after_last(json, "\"ph\":"));
  size_t name_end = 1;
  while (name_end < name.size() && name[name_end] != '"')
    name_end += name[name_end] == '\\' ? 2 : 1;
  if (name_end >= name.size() || !time || phase.size() < 3 || !phase.starts_with('"') ||
      !phase.ends_with('}')) {
    return std::nullopt;
  }
  return Event{decode_string(name.substr(0, name_end + 1)), phase[1], *time};
}

}  // namespace tlview::torch_trace
