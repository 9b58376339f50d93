#include "analysis/ranks/profile.h"

#include <cmath>
#include <map>

#include "analysis/cache/lookups.h"
#include "analysis/common/outcome.h"
#include "analysis/ranks/graphs.h"
#include "base/text.h"

namespace tlview {
namespace {

void add_item(std::string& list, std::string_view item) {
  list += concat(replace_all(item, "\n", " "), '\n');
}

void add_collectives(std::string& list, const std::vector<std::string>& ops) {
  for (const std::string& op : ops) {
    if (collective_name(op) != kWait) add_item(list, collective_name(op));
  }
}

std::vector<Field> facts_of(const std::vector<InductorGraph>& graphs) {
  std::string schedule;
  std::string calls;
  std::string tensors;
  InductorGraph::Parity parity;
  std::optional<double> nanoseconds;
  for (const InductorGraph& graph : graphs) {
    if (graph.schedule) add_collectives(schedule, *graph.schedule);
    if (graph.calls) add_collectives(calls, *graph.calls);
    for (const InductorGraph::Op& op : graph.ops) {
      add_item(tensors, concat(op.name, op.outputs.empty() ? "" : ": ", op.outputs));
      add_seconds(nanoseconds, op.nanoseconds);
    }
    // A C++ wrapper calls its collectives under other names.
    if (!graph.calls || graph.calls->empty()) continue;
    parity.offset += graph.parity().offset;
    parity.missing_waits += graph.parity().missing_waits;
  }
  // One pass may have come from a cache, and half a list would look like a different one.
  const auto all = [&](auto has) { return std::ranges::all_of(graphs, has); };
  std::vector<Field> facts;
  if (all([](const InductorGraph& graph) { return graph.schedule.has_value(); }))
    facts.push_back({"schedule", std::move(schedule)});
  if (all([](const InductorGraph& graph) { return graph.calls.has_value(); })) {
    facts.push_back({"calls", std::move(calls)});
    facts.push_back({"missing_waits", concat(parity.missing_waits)});
    facts.push_back({"offset", concat(parity.offset)});
  }
  if (all([](const InductorGraph& graph) { return !graph.ops.empty(); })) {
    facts.push_back({"tensors", std::move(tensors)});
    if (nanoseconds) facts.push_back({"nanoseconds", concat(std::llround(*nanoseconds))});
  }
  return facts;
}

void add_facts(const Compile& compile, RankProfile::OfCompile& profile, StringPool& strings) {
  for (const auto& [name, value] : graph_facts(compile)) {
    if (name == "schedule") profile.schedule = strings.intern(value);
    if (name == "calls") profile.calls = strings.intern(value);
    if (name == "tensors") profile.tensors = strings.intern(value);
    if (name == "missing_waits") profile.missing_waits = parse_integer<uint64_t>(value);
    if (name == "offset") profile.offset = parse_integer<uint64_t>(value).value_or(0);
    if (name == "nanoseconds") profile.estimated_seconds = parse_number(value).value_or(0) / 1e9;
  }
}

// A log that was cut into files may have been cut during a compile.
bool continues(const Compile& compile, const RankProfile& profile) {
  return compile.index == 0 && !profile.compiles.empty() &&
         profile.compiles.back().compile->id == compile.id;
}

}  // namespace

std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  while (!list.empty()) items.push_back(take_line(list));
  return items;
}

std::vector<Field> graph_facts(const Compile& compile) {
  const Process& process = *compile.process;
  if (process.input->digest != nullptr) {
    const Record* kept = compile.find_record(kGraphFacts);
    return kept != nullptr ? process.reader->fields(*kept) : std::vector<Field>();
  }
  if (outcome_of(compile) == Outcome::kUnfinished) return {};
  if (const auto graphs = read_inductor_graphs(compile); !graphs.empty()) return facts_of(graphs);
  // Inductor's graph has more collectives than Dynamo's, so a cache hit that logs no code has none.
  const Record* graph = compile.find_record("dynamo_output_graph");
  const bool was_cached = std::ranges::any_of(compile.records, [&](uint32_t index) {
    return process.records[index].type->name.ends_with("_cache_hit");
  });
  if (graph == nullptr || !graph->has_payload() || was_cached) return {};
  std::string calls;
  add_collectives(calls, functional_calls_in(process.payload(*graph)));
  return {{"calls", std::move(calls)}};
}

RankProfile RankProfile::of(uint32_t rank, const Processes& processes, StringPool& strings) {
  RankProfile profile{rank};
  for (const Process* process : processes) {
    std::map<const Compile*, std::string> lookups;
    for (const CacheLookup& lookup : find_cache_lookups({process})) {
      add_item(lookups[lookup.compile()],
               concat(cache_title(lookup.cache), ' ', name_of(lookup.state)));
    }
    for (const Compile& compile : process->compiles) {
      const bool is_rest = continues(compile, profile);
      OfCompile& own = is_rest ? profile.compiles.back() : profile.compiles.emplace_back();
      if (!is_rest || compile.forward() != nullptr) own.compile = &compile;
      own.cache = strings.intern(concat(own.cache, lookups[&compile]));
      if (!is_rest) add_facts(compile, own, strings);
      add_seconds(profile.compile_seconds, compile.seconds());
    }
    if (execution_record(*process) != nullptr)
      profile.execution_order = read_execution_order(*process);
  }
  return profile;
}

}  // namespace tlview
