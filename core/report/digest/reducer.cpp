#include "report/digest/reducer.h"

#include <algorithm>

#include "analysis/export/report.h"
#include "analysis/ranks/graphs.h"
#include "analysis/ranks/profile.h"
#include "analysis/recompiles/kept_causes.h"
#include "analysis/recompiles/recompiles.h"
#include "base/json.h"
#include "base/json_reader.h"
#include "base/text.h"

namespace tlview::digest {
namespace {

// Outcomes and next steps depend on whether a compile has one of these.
bool counts_by_being_there(std::string_view name) {
  return name == "dynamo_output_graph" || name == "fx_graph_runnable" ||
         name == "dynamo_cpp_guards_str" || name.starts_with("vllm_");
}

bool is_cache_lookup(std::string_view name) {
  return name.ends_with("_cache_hit") || name.ends_with("_cache_miss") ||
         name.ends_with("_cache_bypass") || name.ends_with("_cache_hash");
}

// Without the key, which spells out the whole graph.
std::string reduce_cache_lookup(std::string_view name, const Process& process,
                                const Record& record) {
  if (name.ends_with("_hit") || name.ends_with("_miss")) return {};
  const std::string text = process.payload(record);
  const JsonDocument details(text);
  if (!details.root()) return std::string(first_line(text));
  return to_text({{"cache_state", details.root()["cache_state"].string()},
                  {"cache_bypass_reason", details.root()["cache_bypass_reason"].string()}});
}

// Under the names that read_export_issue reads, and without the locals or the expression's tree.
std::vector<Field> fields_of(const ExportIssue& issue) {
  if (!issue.has_expression()) return {{"op", issue.subject}, {"reason", issue.mismatch}};
  Json sources = Json::object();
  for (const auto& [symbol, source] : issue.symbols) sources[symbol] = source;
  return {{"prefix", "eval"},
          {"expr", issue.subject},
          {"result", issue.assumed},
          {"symbol_to_sources", to_text(sources)}};
}

size_t count_artifacts(const std::vector<KeptRecord>& records) {
  return static_cast<size_t>(std::ranges::count_if(
      records, [](const KeptRecord& record) { return record.payload.has_value(); }));
}

}  // namespace

Reducer::Reducer(Analyses& analyses) : analyses_(analyses) {
  for (const Recompile& recompile : analyses.get<find_recompiles>())
    recompiles_[recompile.compile] = &recompile;
}

Entry Reducer::reduce(const Process& process) {
  Entry entry;
  KeptProcess kept = {.pid = process.pid,
                      .rank = process.rank,
                      .is_forked = process.is_forked,
                      .start = process.start,
                      .identity = process.digest,
                      .torch_version = process.torch_version,
                      .source_files = process.source_files,
                      .record_count = process.record_count,
                      .is_timed = !process.timeline.spans().empty()};
  for (const auto& [topic, name] : kTopicNames) {
    if (process.topics.has(topic)) kept.topics.push_back(name);
  }
  for (const uint32_t index : process.timeline.open()) {
    const Span& span = process.timeline.spans()[index];
    kept.open_spans.push_back({span.name});
    if (span.compile != kNoIndex) kept.open_spans.back().compile = span.compile;
  }
  for (const Compile& compile : process.compiles) kept.compiles.push_back(reduce(compile, entry));

  const Record* execution = execution_record(process);
  const bool is_export = has_export({&process});
  for (size_t index = 0; index < process.records.size(); ++index) {
    const Record& record = process.records[index];
    std::optional<KeptRecord> reduced = reduce(record, process);
    if (const auto issue = is_export ? read_export_issue(process, index) : std::nullopt) {
      if (!reduced) reduced = KeptRecord{record.type->kind, record.type->name, record.attempt};
      keep_fields(fields_of(*issue), *reduced);
      if (const Frame place = issue->place()) reduced->user_stack = {place};
    }
    if (!reduced) continue;
    (record.compile == kNoIndex ? kept.records : kept.compiles[record.compile].records)
        .push_back(std::move(*reduced));
  }
  if (execution != nullptr) {
    const Json order = {{"graph_execution_order", read_execution_order(process)}};
    kept.records.push_back(
        {execution->type->kind, execution->type->name, 0, strings_.intern(to_text(order))});
  }

  kept.omitted_artifacts =
      process.omitted_artifacts - count_artifacts(kept.records) +
      static_cast<uint64_t>(std::ranges::count_if(process.records, &Record::is_artifact));
  for (const KeptCompile& compile : kept.compiles)
    kept.omitted_artifacts -= count_artifacts(compile.records);
  entry.processes.push_back(std::move(kept));
  return entry;
}

KeptCompile Reducer::reduce(const Compile& compile, Entry& entry) {
  KeptCompile kept = {.compile = compile, .has_reasons = compile.guard_failures_record != kNoIndex};
  if (compile.stack != nullptr) {
    const auto [known, is_new] =
        stacks_.try_emplace(identity_of(*compile.stack), static_cast<uint32_t>(stacks_.size()));
    if (is_new) entry.stacks.push_back(*compile.stack);
    kept.stack = known->second;
  }
  for (const Metrics& metrics : compile.metrics)
    kept.metrics.push_back(reduce(metrics, *compile.process));
  keep_fields(kGraphFacts, graph_facts(compile), kept);
  if (const auto found = recompiles_.find(&compile); found != recompiles_.end()) {
    keep_fields(kInferredCauses, fields_of_inferred(*found->second), kept);
    keep_fields(kExplainedCauses, fields_of_explained(*found->second, analyses_.paths()), kept);
  }
  return kept;
}

KeptMetrics Reducer::reduce(const Metrics& metrics, const Process& process) {
  KeptMetrics kept = {metrics};
  if (metrics.fail_type.empty() || metrics.record == kNoIndex) return kept;
  for (const Field& field : process.reader->fields(process.records[metrics.record])) {
    if (field.name == "exception_stack_trace") kept.traceback = strings_.intern(field.value);
  }
  return kept;
}

std::optional<KeptRecord> Reducer::reduce(const Record& record, const Process& process) {
  const std::string_view kind = record.type->kind;
  const std::string_view name = record.type->name;
  KeptRecord kept = {kind, name, record.attempt};
  if (kind == "symbolic_shape_specialization" || kind.starts_with("propagate_real_tensors")) {
    if (std::optional<ShapeEvent> event = process.reader->shape_event(record))
      kept.shape_events.push_back(std::move(*event));
  } else if (record.is_artifact() && (name == "dynamo_error" || name == "recompile_limit")) {
    kept.payload = strings_.intern(process.payload(record));
  } else if (record.is_artifact() && is_cache_lookup(name)) {
    kept.payload = strings_.intern(reduce_cache_lookup(name, process, record));
  } else if (!counts_by_being_there(name) && !shows_export(record)) {
    return std::nullopt;
  }
  return kept;
}

void Reducer::keep_fields(std::string_view name, const std::vector<Field>& fields,
                          KeptCompile& kept) {
  if (!fields.empty()) keep_fields(fields, kept.records.emplace_back(KeptRecord{name, name}));
}

void Reducer::keep_fields(const std::vector<Field>& fields, KeptRecord& kept) {
  for (const Field& field : fields)
    kept.fields.emplace_back(strings_.intern(field.name), strings_.intern(field.value));
}

}  // namespace tlview::digest
