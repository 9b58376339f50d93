#include "analysis/ranks/graphs.h"

#include <algorithm>
#include <array>

#include "analysis/common/record_fields.h"
#include "base/json_reader.h"
#include "base/text.h"
#include "store/record_kinds.h"

namespace tlview {
namespace {

// A name is of the first of these that it contains.
constexpr auto kFamilies = std::to_array<std::string_view>(
    {"all_reduce", "reduce_scatter", "all_gather", "broadcast", "all_to_all", "reduce"});
using FamilyCounts = std::array<uint64_t, kFamilies.size()>;

FamilyCounts count_by_family(const std::vector<std::string>& ops) {
  FamilyCounts counts{};
  for (const std::string& op : ops) {
    const auto family =
        std::ranges::find_if(kFamilies, [&](std::string_view name) { return contains(op, name); });
    if (family != kFamilies.end()) ++counts[static_cast<size_t>(family - kFamilies.begin())];
  }
  return counts;
}

std::vector<InductorGraph::Op> read_ops(std::string_view json) {
  const JsonDocument meta(json);
  std::vector<InductorGraph::Op> ops;
  for (const JsonValue op : meta.root()["ops"].items()) {
    std::vector<std::string> outputs;
    for (const JsonValue output : op["outputs"].items()) {
      if (!output["dtype"]) continue;
      outputs.push_back(concat(output["dtype"].text(), output["shape"].text(), " stride ",
                               output["stride"].text()));
    }
    ops.push_back({op["name"].text(), join(outputs, ", "), op["estimated_runtime_ns"].number()});
  }
  return ops;
}

}  // namespace

InductorGraph::Parity InductorGraph::parity() const {
  if (!calls) return {};
  const FamilyCounts called = count_by_family(*calls);
  const FamilyCounts scheduled = schedule ? count_by_family(*schedule) : called;
  Parity parity;
  uint64_t collectives = 0;
  for (size_t family = 0; family < called.size(); ++family) {
    const auto [fewer, more] = std::minmax(called[family], scheduled[family]);
    parity.offset += more - fewer;
    collectives += called[family];
  }
  const auto waits = static_cast<uint64_t>(std::ranges::count(*calls, kWait));
  parity.missing_waits = collectives - std::min(waits, collectives);
  return parity;
}

std::vector<InductorGraph> read_inductor_graphs(const Compile& compile) {
  const Process& process = *compile.process;
  std::vector<InductorGraph> graphs;
  for (const uint32_t index : compile.records) {
    const Record& record = process.records[index];
    // A graph's code is logged first. One from a cache has nothing else.
    const auto graph = [&](auto is_taken) -> InductorGraph& {
      if (graphs.empty() || is_taken(graphs.back())) graphs.push_back({&record});
      return graphs.back();
    };
    const std::string_view name = record.is_artifact() ? record.type->name : "";
    if (name == kinds::kOutputCode) {
      graphs.push_back({.record = &record, .calls = functional_calls_in(process.payload(record))});
    } else if (name == "inductor_collective_schedule") {
      graph([](const InductorGraph& last) { return last.schedule.has_value(); }).schedule =
          texts_in_array(process.payload(record));
    } else if (name == "inductor_runtime_and_tensor_meta") {
      graph([](const InductorGraph& last) { return !last.ops.empty(); }).ops =
          read_ops(process.payload(record));
    }
  }
  return graphs;
}

std::string_view collective_name(std::string_view op) {
  if (!contains(op, kCollectivesNamespace)) return op;
  op = before(after(after(op, kCollectivesNamespace), "."), ".");
  consume_suffix(op, "_");
  return op;
}

std::vector<std::string> functional_calls_in(std::string_view code) {
  std::vector<std::string> calls;
  for (size_t at = code.find(kCollectivesNamespace); at != kNotFound;) {
    const size_t start = code.rfind('\n', at) + 1;
    const std::string_view line = first_line(code.substr(start));
    const std::string_view statement = before(before(line, "#"), "//");
    for (std::string_view rest = after(statement, "torch.ops."); !rest.empty();
         rest = after(rest, "torch.ops.")) {
      const auto end =
          std::ranges::find_if(rest, [](char c) { return !is_word_char(c) && c != '.'; });
      const std::string_view op(rest.begin(), end);
      const bool is_call =
          contains(op, kCollectivesNamespace) && trim({end, rest.end()}).starts_with('(');
      if (is_call && !collective_name(op).starts_with('_')) calls.emplace_back(collective_name(op));
    }
    at = code.find(kCollectivesNamespace, std::max(at + 1, start + line.size()));
  }
  return calls;
}

const Record* execution_record(const Process& process) {
  const auto last =
      std::find_if(process.records.rbegin(), process.records.rend(), [](const Record& record) {
        return record.type->name == "graph_execution" && record.is_artifact();
      });
  return last == process.records.rend() ? nullptr : &*last;
}

std::vector<std::string> read_execution_order(const Process& process) {
  const Record* record = execution_record(process);
  if (record == nullptr) return {};
  const JsonDocument execution(process.payload(*record));
  return write_each(execution.root()["graph_execution_order"].items(), [](JsonValue entry) {
    return entry.is_object() ? entry["compile_id"].text() : entry.text();
  });
}

}  // namespace tlview
