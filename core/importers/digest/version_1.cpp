#include "importers/digest/version_1.h"

#include <algorithm>

#include "base/text.h"
#include "messages/cache_message.h"
#include "store/record_kinds.h"

namespace tlview::digest {
namespace {

// It had no links, dumped files or pieces either, and was never taken to lack them.
constexpr std::string_view kVersion1Holds =
    "artifacts ending execution splitting graphs inferred explained traceback cache export_issue "
    "logged_link specialised recompile_reasons recompile_limit dynamo_graph_break_reason "
    "dynamo_error dynamo_output_graph dump_file* exported_program fx_graph_runnable vllm_* "
    "dynamo_cpp_guards_str symbolic_shape_specialization propagate_real_tensors_provenance "
    "*_cache_hit *_cache_miss *_cache_bypass *_cache_hash export guard_added "
    "guard_on_data_dependent_error propagate_real_tensors missing_fake_kernel "
    "mismatched_fake_kernel link";

struct OldField {
  TL_OBJECT(OldField);
  TL_FIELD(std::string_view, name);
  TL_FIELD(std::string_view, value);
};

struct OldRecord {
  TL_OBJECT(OldRecord);
  TL_FIELD(std::string_view, kind);
  TL_FIELD(std::string_view, name);
  TL_FIELD(uint16_t, attempt);
  TL_FIELD(std::optional<std::string_view>, payload);
  TL_FIELD(std::vector<OldField>, fields);
  TL_FIELD(std::vector<SpecialisedSize>, shape_events);
  TL_FIELD(Stack, user_stack);

  std::optional<std::string_view> operator[](std::string_view key) const {
    const auto found = std::ranges::find(fields, key, &OldField::name);
    return found == fields.end() ? std::nullopt : std::optional(found->value);
  }
};

struct OldMetrics {
  TL_OBJECT(OldMetrics);
  TL_FIELD(std::optional<std::string_view>, traceback);
};

struct OldCompile {
  TL_OBJECT(OldCompile);
  TL_FIELD(std::vector<OldMetrics>, metrics);
  TL_FIELD(bool, has_reasons);
  TL_FIELD(std::vector<OldRecord>, records);
};

struct OldProcess {
  TL_OBJECT(OldProcess);
  TL_FIELD(uint64_t, omitted_artifacts);
  TL_INLINE(Ending, ending);
  TL_FIELD(std::vector<OldCompile>, compiles);
  TL_FIELD(std::vector<OldRecord>, records);
};

struct OldEntry {
  TL_OBJECT(OldEntry);
  TL_FIELD(std::vector<OldProcess>, processes);
};

template <typename Fact>
void set(std::unique_ptr<Fact>& kept, Fact fact) {
  kept = std::make_unique<Fact>(std::move(fact));
}

GraphFacts graph_facts_in(const OldRecord& old) {
  GraphFacts facts = {old["schedule"], old["calls"], old["tensors"],
                      parse_integer<uint64_t>(old["missing_waits"].value_or("")),
                      parse_integer<uint64_t>(old["offset"].value_or("")).value_or(0)};
  if (const auto nanoseconds = old["nanoseconds"])
    facts.estimated_seconds = parse_number(*nanoseconds).value_or(0) / 1e9;
  return facts;
}

std::vector<CauseFacts> causes_in(const OldRecord& old) {
  std::vector<CauseFacts> causes;
  for (const auto& [name, value] : old.fields) {
    if (name == "cause") causes.push_back({.explains = value});
    if (causes.empty()) continue;
    // The names are those of the fields, and a flag is true by being there.
    const auto assign = [key = name, text = value]<typename T>(std::string_view own, T& field) {
      if (own != key) return;
      if constexpr (std::same_as<T, bool>) field = true;
      if constexpr (std::same_as<T, uint32_t>) field = parse_integer<T>(text).value_or(0);
      if constexpr (std::assignable_from<T&, std::string_view>) field = text;
    };
    for_each_field(causes.back(), assign);
    for_each_field(causes.back().place, assign);
  }
  return causes;
}

ExportFacts export_facts_in(const OldRecord& old) {
  ExportFacts facts = {true, std::string(old["expr"].value_or(old["op"].value_or(""))),
                       std::string(old["result"].value_or("")),
                       std::string(old["reason"].value_or(""))};
  const JsonDocument sources(old["symbol_to_sources"].value_or(""));
  for (const auto& [symbol, source] : sources.root().members())
    facts.symbols.push_back({std::string(symbol), source.text()});
  if (!old.user_stack.empty()) facts.place = old.user_stack.front();
  return facts;
}

RecordFacts record_facts_in(OldRecord& old, StringPool& strings) {
  RecordFacts facts;
  if (old.payload && !old.payload->empty() && contains(old.name, "_cache_"))
    set(facts.cache, parse_cache_outcome(*old.payload, strings));
  if (!old.fields.empty()) set(facts.export_issue, export_facts_in(old));
  if (!old.shape_events.empty()) set(facts.specialised, std::move(old.shape_events.front()));
  return facts;
}

// Takes out the records that were never in a log.
CompileFacts take_compile_facts(OldCompile& old) {
  CompileFacts facts;
  for (const OldMetrics& metrics : old.metrics) {
    if (metrics.traceback && !facts.traceback) set(facts.traceback, {.metric = metrics.traceback});
  }
  for (const std::string_view name : {std::string_view("recompile_limit"), kinds::kError}) {
    for (const OldRecord& record : old.records) {
      if (record.name == name) set(facts.traceback, {.artifact = record.payload});
    }
  }
  std::erase_if(old.records, [&](const OldRecord& record) {
    if (record.kind == "graph_facts") set(facts.graphs, graph_facts_in(record));
    if (record.kind == "inferred_causes") set(facts.inferred, {causes_in(record)});
    if (record.kind == "explained_causes") set(facts.explained, {causes_in(record)});
    return record.kind == "graph_facts" || record.kind.ends_with("_causes");
  });
  return facts;
}

ExecutionOrder execution_order_in(const OldRecord& old) {
  const JsonDocument order(old.payload.value_or(""));
  return {write_each(order.root()["graph_execution_order"].items(),
                     [](JsonValue id) { return id.text(); })};
}

}  // namespace

void Upgrader::upgrade(JsonValue line, EntryDecoder& decoder, Entry& entry) {
  OldEntry old_entry;
  decoder.read(line, old_entry);
  for (size_t at = 0; at < entry.processes.size(); ++at) {
    OldProcess& old = old_entry.processes[at];
    KeptProcess& process = entry.processes[at];
    uint64_t artifacts = old.omitted_artifacts;
    uint32_t count = 0;
    const auto add = [&](std::vector<OldRecord>& records, std::vector<KeptRecord>& index) {
      for (OldRecord& record : records) {
        const auto [type, is_new] =
            types_.try_emplace({record.kind, record.name, record.payload.has_value()},
                               static_cast<uint32_t>(types_.size()));
        if (is_new) entry.types.push_back(type->first);
        index.push_back({type->second, record.attempt, 0, record_facts_in(record, strings_)});
        if (record.name == "graph_execution")
          set(process.facts.execution, execution_order_in(record));
        if (record.payload) ++artifacts;
        ++count;
      }
    };
    for (size_t index = 0; index < process.compiles.size(); ++index) {
      OldCompile& old_compile = old.compiles[index];
      KeptCompile& kept = process.compiles[index];
      kept.facts = take_compile_facts(old_compile);
      if (old_compile.has_reasons)
        old_compile.records.push_back({"artifact", kinds::kRecompileReasons});
      add(old_compile.records, kept.index);
      if (old_compile.has_reasons) kept.compile.guard_failures_record = count - 1;
    }
    add(old.records, process.index);
    set(process.facts.artifacts, {artifacts});
    set(process.facts.ending, std::move(old.ending));
    process.holds = split(kVersion1Holds, " ");
  }
}

}  // namespace tlview::digest
