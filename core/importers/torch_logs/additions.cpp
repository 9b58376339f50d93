#include "importers/torch_logs/additions.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace tlview::torch_logs {
namespace {

// A printed exception seldom says which compile raised it, and may wrap the one that was recorded.
bool has_failure_like(const Process& trace, const Compile& printed) {
  const std::string_view type = printed.failure()->fail_type;
  return std::ranges::any_of(trace.compiles, [&](const Compile& traced) {
    const Metrics* failure = traced.failure();
    if (failure == nullptr) return traced.limit && contains(type, "Limit");
    return failure->fail_type == type || printed.function.function.empty() ||
           printed.function.function == traced.function.function;
  });
}

class Adder {
 public:
  Adder(const Process& console, Process& trace) : console_(console), trace_(trace) {
    for (Compile& compile : trace.compiles) by_id_.emplace(compile.id, &compile);
  }

  void add(const Compile& printed) {
    const bool has_new_failure = printed.failure() != nullptr && !has_failure_like(trace_, printed);
    Compile* traced = printed.id ? twin_of(printed) : nullptr;
    const bool is_new = traced == nullptr;
    if (is_new && !printed.id && !has_new_failure) return;
    if (is_new && printed.id) trace_.timeline.forget_open();
    if (is_new) traced = &append_like(printed);
    adopt_artifacts(printed, *traced);

    for (LoggedBreak logged : is_new ? printed.breaks : std::vector<LoggedBreak>()) {
      logged.record = adopt(logged.record, *traced);
      traced->breaks.push_back(logged);
    }
    if (traced->guard_failures.empty() && !printed.guard_failures.empty()) {
      traced->guard_failures = printed.guard_failures;
      traced->guard_failures_record = adopt(printed.guard_failures_record, *traced);
    }
    if (!traced->limit) traced->limit = printed.limit;
    const bool knows_skip = std::ranges::any_of(
        traced->metrics, [](const Metrics& each) { return !each.cudagraph_skip_reason.empty(); });
    for (Metrics metrics : printed.metrics) {
      if (metrics.fail_type.empty() ? knows_skip : !has_new_failure) continue;
      metrics.record = adopt(metrics.record, *traced);
      traced->metrics.push_back(metrics);
      traced->fell_back = traced->fell_back || printed.fell_back;
    }
  }

 private:
  // Ids start again after a reset, and the console may not have seen every use of one.
  Compile* twin_of(const Compile& printed) const {
    const auto likeness = [&](const auto& entry) {
      const Compile& traced = *entry.second;
      return std::pair(traced.function.function == printed.function.function,
                       traced.generation == printed.generation);
    };
    const auto [first, last] = by_id_.equal_range(printed.id);
    return first == last ? nullptr : std::ranges::max_element(first, last, {}, likeness)->second;
  }

  Compile& append_like(const Compile& printed) {
    // In a trace, a compile with no stack at all is one that the recompile limit refused.
    static const Stack kUnknownCallers;
    Compile& compile = trace_.compiles.emplace_back();
    compile.process = &trace_;
    compile.index = static_cast<uint32_t>(trace_.compiles.size() - 1);
    compile.id = printed.id;
    compile.generation = static_cast<uint32_t>(by_id_.count(printed.id));
    compile.function = printed.function;
    compile.is_function_inferred = printed.is_function_inferred;
    compile.stack = printed.stack != nullptr ? printed.stack : &kUnknownCallers;
    compile.last_attempt = printed.last_attempt;
    by_id_.emplace(compile.id, &compile);
    return compile;
  }

  // A trace logs a cache lookup under names that vary, and they would be counted.
  void adopt_artifacts(const Compile& printed, Compile& traced) {
    std::vector<uint32_t> lacking;
    std::ranges::copy_if(printed.records, std::back_inserter(lacking), [&](uint32_t index) {
      const Record& record = console_.records[index];
      return record.is_artifact() && !contains(record.type->name, "_cache_") &&
             traced.find_record(record.type->name) == nullptr;
    });
    for (const uint32_t index : lacking) adopt(index, traced);
  }

  uint32_t adopt(uint32_t index, Compile& traced) {
    const auto [entry, is_new] = adopted_.try_emplace(index);
    if (is_new) entry->second = trace_.adopt(console_.records[index], &traced);
    return entry->second;
  }

  const Process& console_;
  Process& trace_;
  std::multimap<CompileId, Compile*> by_id_;
  std::map<uint32_t, uint32_t> adopted_;  // the trace's record for each of the console's
};

}  // namespace

bool repeats_trace(const Process& console, const Process& trace) {
  std::set<std::tuple<CompileId, std::string_view, std::string_view>> known;
  for (const Compile& traced : trace.compiles) {
    known.emplace(traced.id, traced.function.file, traced.function.function);
    known.emplace(traced.id, "", "");
  }
  bool has_match = false;
  for (const Compile& printed : console.compiles) {
    if (!printed.id) continue;
    const bool matches = printed.function && known.contains({printed.id, printed.function.file,
                                                             printed.function.function});
    // An inferred name may be that of a function which the compiled one calls.
    const bool may_match =
        (!printed.function || printed.is_function_inferred) && known.contains({printed.id, "", ""});
    if (!matches && !may_match) return false;
    has_match = has_match || matches;
  }
  return has_match;
}

void add_to_trace(const Process& console, Process& trace) {
  Adder adder(console, trace);
  for (const Compile& printed : console.compiles) adder.add(printed);
}

}  // namespace tlview::torch_logs
