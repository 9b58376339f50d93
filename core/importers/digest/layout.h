#pragma once

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "store/log.h"

// What a digest stores, and under which names; docs/ranks.md describes the file. `transfer` serves
// both the writer and the reader, which pass a function that takes a name and a member. Members may
// be added: one that is absent keeps its default. Any other change needs a new version.
namespace tlview::digest {

constexpr std::string_view kHeaderKey = "tlview_digest";
constexpr int64_t kVersion = 1;

// A record that some finding rests on, with no more of its content than that takes.
struct KeptRecord {
  std::string_view kind;
  std::string_view name;
  uint16_t attempt = 0;
  std::optional<std::string_view> payload;
  std::vector<std::pair<std::string_view, std::string_view>> fields;
  std::vector<ShapeEvent> shape_events;  // at most one
  Stack user_stack;
};

struct KeptMetrics {
  Metrics metrics;
  std::string_view traceback;
};

struct KeptCompile {
  Compile compile;  // without its metrics, and whatever points elsewhere
  std::optional<uint32_t> stack;
  bool has_reasons = false;
  std::vector<KeptMetrics> metrics;
  std::vector<KeptRecord> records;
};

// One that the log ends in.
struct KeptSpan {
  std::string_view name;
  std::optional<uint32_t> compile;
};

struct KeptFile {
  std::string_view name;
  std::string_view format;
  uint64_t bytes = 0;
  uint64_t lines = 0;
  uint64_t problem_count = 0;
  std::vector<Problem> problems;
};

struct KeptProcess {
  uint64_t pid = 0;
  std::optional<uint32_t> rank;
  bool is_forked = false;
  std::string start;
  std::string identity;
  std::string_view torch_version;
  std::vector<std::string_view> topics;
  std::vector<std::string_view> source_files;
  uint64_t record_count = 0;
  uint64_t omitted_artifacts = 0;
  bool is_timed = false;
  std::vector<KeptSpan> open_spans;
  std::vector<KeptCompile> compiles;
  std::vector<KeptRecord> records;  // of no compile
};

// A line of the digest. A process is of the last file before it.
struct Entry {
  std::vector<Stack> stacks;  // numbered on from those of the lines before
  std::vector<KeptFile> files;
  std::vector<KeptProcess> processes;
};

constexpr auto kTopicNames = std::to_array<std::pair<Topic, std::string_view>>({
    {Topic::kCompiles, "compiles"},
    {Topic::kBreaks, "breaks"},
    {Topic::kRecompiles, "recompiles"},
    {Topic::kFailures, "failures"},
    {Topic::kGuards, "guards"},
    {Topic::kShapes, "shapes"},
    {Topic::kCache, "cache"},
    {Topic::kMetrics, "metrics"},
});

// Enumerations are stored by number, and these are their last.
constexpr Metrics::Pass last_of(Metrics::Pass /*any*/) { return Metrics::Pass::kRuntime; }
constexpr ShapeEvent::Kind last_of(ShapeEvent::Kind /*any*/) {
  return ShapeEvent::Kind::kDataDependent;
}

void transfer(auto& member, Frame& frame) {
  member("file", frame.file);
  member("line", frame.line);
  member("function", frame.function);
  member("code", frame.code);
}

void transfer(auto& member, std::pair<std::string_view, std::string_view>& field) {
  member("name", field.first);
  member("value", field.second);
}

void transfer(auto& member, ShapeEvent& event) {
  member("kind", event.kind);
  member("subject", event.subject);
  member("value", event.value);
  member("sources", event.sources);
  member("stack", event.user_stack);
}

void transfer(auto& member, KeptRecord& record) {
  member("kind", record.kind);
  member("name", record.name);
  member("attempt", record.attempt);
  member("payload", record.payload);
  member("fields", record.fields);
  member("shape_events", record.shape_events);
  member("user_stack", record.user_stack);
}

void transfer(auto& member, KeptMetrics& kept) {
  Metrics& metrics = kept.metrics;
  member("pass", metrics.pass);
  member("seconds", metrics.seconds);
  member("inductor_seconds", metrics.inductor_seconds);
  member("seconds_before_restart", metrics.seconds_before_restart);
  member("guard_count", metrics.guard_count);
  member("op_count", metrics.op_count);
  member("restart_reasons", metrics.restart_reasons);
  member("cudagraph_skip_reason", metrics.cudagraph_skip_reason);
  member("fail_type", metrics.fail_type);
  member("fail_reason", metrics.fail_reason);
  member("fail_frame", metrics.fail_frame);
  member("traceback", kept.traceback);
}

void transfer(auto& member, LoggedBreak& logged) { member("text", logged.text); }

void transfer(auto& member, GuardFailure& failure) {
  member("earlier_id", failure.earlier_id);
  member("text", failure.text);
}

void transfer(auto& member, ReachedLimit& limit) {
  member("setting", limit.setting);
  member("compiles", limit.compiles);
}

void transfer(auto& member, KeptCompile& kept) {
  Compile& compile = kept.compile;
  member("autograd", compile.id.autograd);
  member("frame", compile.id.frame);
  member("number", compile.id.number);
  member("generation", compile.generation);
  member("function", compile.function);
  member("is_function_inferred", compile.is_function_inferred);
  member("stack", kept.stack);
  member("last_attempt", compile.last_attempt);
  member("metrics", kept.metrics);
  member("breaks", compile.breaks);
  member("has_reasons", kept.has_reasons);
  member("guard_failures", compile.guard_failures);
  member("limit", compile.limit);
  member("fell_back", compile.fell_back);
  member("traced_seconds", compile.traced_seconds);
  member("nested_seconds", compile.nested_seconds);
  member("records", kept.records);
}

void transfer(auto& member, KeptSpan& span) {
  member("name", span.name);
  member("compile", span.compile);
}

void transfer(auto& member, Problem& problem) {
  member("kind", problem.kind);
  member("line", problem.line);
  member("message", problem.message);
}

void transfer(auto& member, KeptFile& file) {
  member("name", file.name);
  member("format", file.format);
  member("bytes", file.bytes);
  member("lines", file.lines);
  member("problem_count", file.problem_count);
  member("problems", file.problems);
}

void transfer(auto& member, KeptProcess& process) {
  member("pid", process.pid);
  member("rank", process.rank);
  member("is_forked", process.is_forked);
  member("start", process.start);
  member("identity", process.identity);
  member("torch_version", process.torch_version);
  member("topics", process.topics);
  member("source_files", process.source_files);
  member("record_count", process.record_count);
  member("omitted_artifacts", process.omitted_artifacts);
  member("is_timed", process.is_timed);
  member("open_spans", process.open_spans);
  member("compiles", process.compiles);
  member("records", process.records);
}

void transfer(auto& member, Entry& entry) {
  member("stacks", entry.stacks);
  member("files", entry.files);
  member("processes", entry.processes);
}

template <typename T>
concept Text = std::same_as<T, std::string> || std::same_as<T, std::string_view>;
template <typename T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <typename T>
concept Vector = std::same_as<T, std::vector<typename T::value_type>>;

// Equal for stacks that are equal.
std::string identity_of(const Stack& stack);

}  // namespace tlview::digest
