#include "analysis/ranks/profile.h"

#include <algorithm>
#include <cmath>
#include <list>
#include <map>

#include "analysis/cache/lookups.h"
#include "analysis/common/outcome.h"
#include "analysis/ranks/graphs.h"
#include "base/string_map.h"
#include "base/text.h"
#include "store/record_kinds.h"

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

GraphFacts facts_of(const std::vector<InductorGraph>& graphs, StringPool& strings) {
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
  GraphFacts facts;
  if (all([](const InductorGraph& graph) { return graph.schedule.has_value(); }))
    facts.schedule = strings.intern(schedule);
  if (all([](const InductorGraph& graph) { return graph.calls.has_value(); })) {
    facts.calls = strings.intern(calls);
    facts.missing_waits = parity.missing_waits;
    facts.offset = parity.offset;
  }
  if (all([](const InductorGraph& graph) { return !graph.ops.empty(); })) {
    facts.tensors = strings.intern(tensors);
    if (nanoseconds) facts.estimated_seconds = std::round(*nanoseconds) / 1e9;
  }
  return facts;
}

GraphFacts shared_by_ranks(GraphFacts facts, StringPool& strings) {
  for (GraphFacts::List* list : {&facts.schedule, &facts.calls, &facts.tensors}) {
    if (*list) *list = strings.intern(**list);
  }
  return facts;
}

// A log that was cut into files may have been cut during a compile.
bool continues(const Compile& compile, const RankProfile& profile) {
  return compile.index == 0 && !profile.compiles.empty() &&
         profile.compiles.back().compile->id == compile.id;
}

bool names_every_function(const RankProfile& profile) {
  return std::ranges::all_of(profile.compiles, [](const RankProfile::OfCompile& each) {
    const Compile& compile = *each.compile;
    return !compile.id.frame ||
           (!compile.function.function.empty() && !compile.is_function_inferred);
  });
}

// Folders differ between nodes, and the numbers in the names of generated files between processes.
std::string function_identity(const Compile& compile) {
  const Frame& function = compile.function;
  return concat(without_digits(std::string(after_last(function.file, "/"))), ':', function.line,
                ':', compile.title(), ':', id_part(compile.id.autograd), ':',
                id_part(compile.id.number));
}

}  // namespace

std::vector<std::string_view> items_of(std::string_view list) {
  std::vector<std::string_view> items;
  while (!list.empty()) items.push_back(take_line(list));
  return items;
}

GraphFacts GraphFacts::read(const Compile& compile) {
  const Process& process = *compile.process;
  if (outcome_of(compile) == Outcome::kUnfinished) return {};
  if (const auto graphs = read_inductor_graphs(compile); !graphs.empty())
    return facts_of(graphs, process.fact_strings);
  // Inductor's graph has more collectives than Dynamo's, so a cache hit that logs no code has none.
  const Record* graph = compile.find_record(kinds::kOutputGraph);
  const bool was_cached = compile.find_record("*_cache_hit") != nullptr;
  if (graph == nullptr || !graph->has_payload() || was_cached) return {};
  const std::string code = process.reader->outline(*graph);
  if (!process.topics.has(Topic::kMetrics) && !contains(code, kGraphReturn)) return {};  // cut off
  std::string list;
  add_collectives(list, functional_calls_in(code));
  return {.calls = process.fact_strings.intern(list)};
}

ExecutionOrder ExecutionOrder::read(const Process& process) {
  if (execution_record(process) == nullptr) return {};
  return {read_execution_order(process)};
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
      if (!is_rest)
        profile.compiles.push_back({shared_by_ranks(fact_of<GraphFacts>(compile), strings)});
      OfCompile& own = profile.compiles.back();
      if (!is_rest || compile.forward() != nullptr) own.compile = &compile;
      own.cache = strings.intern(concat(own.cache, lookups[&compile]));
      add_seconds(profile.compile_seconds, compile.seconds());
    }
    if (auto order = fact_of<ExecutionOrder>(*process).compile_ids)
      profile.execution_order = std::move(*order);
  }
  return profile;
}

std::string CompileRow::key() const { return first->key().substr(first->process->prefix.size()); }

std::vector<CompileRow> align_compiles(const std::vector<RankProfile>& profiles) {
  const bool is_by_function = std::ranges::all_of(profiles, names_every_function);
  std::list<CompileRow> rows;
  StringMap<std::list<CompileRow>::iterator> by_identity;
  for (size_t index = 0; index < profiles.size(); ++index) {
    StringMap<size_t> uses;
    auto next = rows.begin();
    for (const RankProfile::OfCompile& cell : profiles[index].compiles) {
      const Compile& compile = *cell.compile;
      const std::string name = is_by_function ? function_identity(compile) : compile.id.text();
      const auto [entry, is_new] = by_identity.try_emplace(concat(name, '#', uses[name]++));
      if (is_new) {
        entry->second = rows.insert(next, {{}, &compile});
        entry->second->cells.resize(profiles.size());
      }
      entry->second->cells[index] = &cell;
      next = std::next(entry->second);
    }
  }
  return {std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end())};
}

}  // namespace tlview
