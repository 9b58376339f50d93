#include "analysis/ranks/profile.h"

#include <algorithm>

#include "analysis/cache/lookups.h"
#include "analysis/finding.h"
#include "base/json_reader.h"
#include "base/text.h"

namespace tlview {
namespace {

constexpr std::string_view kWait = "wait_tensor";

// "all_reduce" for torch.ops._c10d_functional.all_reduce_.default, which Inductor runs in place.
std::string_view collective_name(std::string_view op) {
  op = before(after(op, "c10d_functional."), ".");
  consume_suffix(op, "_");
  return op;
}

// Those that generated code or a graph calls, waits included.
std::vector<std::string> functional_calls_in(std::string_view code) {
  std::vector<std::string> calls;
  while (!code.empty()) {
    const std::string_view line = trim(take_line(code));
    const std::string_view callee = before(line, "(");
    const std::string_view name =
        line.starts_with('#') || !contains(callee, "torch.ops.") ? "" : collective_name(callee);
    if (!name.empty() && !name.starts_with('_')) calls.emplace_back(name);
  }
  return calls;
}

void read_schedule(std::string_view json, RankProfile::OfCompile& profile) {
  const JsonDocument schedule(json);
  for (const JsonValue op : schedule.root().items()) {
    const std::string_view name = collective_name(op.string());
    if (name != kWait) profile.collectives.emplace_back(name.empty() ? op.string() : name);
  }
}

std::optional<double> read_tensors(std::string_view json, RankProfile::OfCompile& profile) {
  const JsonDocument meta(json);
  std::optional<double> seconds;
  for (const JsonValue op : meta.root()["ops"].items()) {
    std::vector<std::string> outputs;
    for (const JsonValue output : op["outputs"].items()) {
      if (output["dtype"])
        outputs.push_back(concat(output["dtype"].text(), output["shape"].text(), " stride ",
                                 output["stride"].text()));
    }
    profile.tensors.push_back(
        concat(op["name"].string(), outputs.empty() ? "" : ": ", join(outputs, ", ")));
    if (const auto nanoseconds = op["estimated_runtime_ns"].number())
      add_seconds(seconds, *nanoseconds / 1e9);
  }
  return seconds;
}

uint64_t count_missing_waits(std::string_view code) {
  const std::vector<std::string> calls = functional_calls_in(code);
  const auto waits = static_cast<uint64_t>(std::ranges::count(calls, kWait));
  return calls.size() - waits - std::min(waits, calls.size() - waits);
}

void read_compile(const Compile& compile, RankProfile& rank) {
  const Process& process = *compile.process;
  RankProfile::OfCompile& profile = rank.compiles.emplace_back(
      RankProfile::OfCompile{&compile, compile.key().substr(process.prefix.size())});
  add_seconds(rank.compile_seconds, compile.seconds());
  std::vector<const Record*> code;
  for (const uint32_t index : compile.records) {
    const Record& record = process.records[index];
    const std::string_view name = record.is_artifact() ? record.type->name : "";
    if (name == "inductor_collective_schedule") read_schedule(process.payload(record), profile);
    if (name == "inductor_runtime_and_tensor_meta")
      add_seconds(rank.estimated_seconds, read_tensors(process.payload(record), profile));
    if (name == "inductor_output_code") code.push_back(&record);
  }
  // Generated code is large, so it is read only where it is known to communicate.
  for (size_t i = 0; i < code.size() && !profile.collectives.empty(); ++i)
    profile.missing_waits += count_missing_waits(process.payload(*code[i]));
  // Console output has no schedule, but may have the graph.
  if (const Record* graph = process.topics.has(Topic::kMetrics)
                                ? nullptr
                                : compile.find_record("dynamo_output_graph")) {
    profile.collectives = functional_calls_in(process.payload(*graph));
    std::erase(profile.collectives, kWait);
  }
}

std::vector<std::string> read_execution_order(std::string_view json) {
  const JsonDocument execution(json);
  std::vector<std::string> ids;
  for (const JsonValue entry : execution.root()["graph_execution_order"].items())
    ids.push_back(entry.is_object() ? entry["compile_id"].text() : entry.text());
  return ids;
}

}  // namespace

RankProfile RankProfile::of(uint32_t rank, const Processes& processes) {
  RankProfile profile{rank};
  for (const Process* process : processes) {
    const size_t first = profile.compiles.size();
    for (const Compile& compile : process->compiles) read_compile(compile, profile);
    for (const CacheLookup& lookup : find_cache_lookups({process})) {
      if (lookup.compile() == nullptr) continue;
      profile.compiles[first + lookup.compile()->index].cache.push_back(
          concat(cache_title(lookup.cache), ' ', name_of(lookup.state)));
    }
    for (const Record& record : process->records) {
      if (record.type->name == "graph_execution" && record.is_artifact())
        profile.execution_order = read_execution_order(process->payload(record));
    }
  }
  return profile;
}

}  // namespace tlview
