#include "tlparse/job/data_files.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "tlparse/sorted_json.h"

namespace tlview::tlparse {
namespace {

std::string number_json(double number) {
  std::array<char, 32> digits{};
  return {digits.begin(), std::to_chars(digits.begin(), digits.end(), number).ptr};
}

std::string graph_json(uint32_t rank, const std::string& directory,
                       const std::vector<std::string>& ops) {
  return concat(R"({"rank":)", rank, R"(,"graph":")", directory, R"(","ops":[)", join(ops, ","),
                "]}");
}

std::string op_json(const RankFacts::Op& op) {
  return concat(R"({"name":)", encode_string(op.name), R"(,"estimated_runtime_ns":)",
                number_json(op.nanoseconds), '}');
}

// A track for each rank, and in it one for each graph, with its operations end to end.
class RuntimeTrace {
 public:
  explicit RuntimeTrace(Folder& folder) : file_(folder, "chromium_trace_with_runtime.json") {}

  void add(uint32_t rank, const std::string& directory, const RankFacts::Graph& graph) {
    if (rank_ != rank) {
      rank_ = rank;
      name_track("process", concat("\"pid\":", rank), concat("Rank ", rank), rank);
    }
    const std::string track = concat("\"pid\":", rank, ",\"tid\":", ++tracks_);
    name_track("thread", track, "graph " + directory, tracks_);
    uint64_t start = 0;
    for (const RankFacts::Op& op : graph.ops) {
      const auto duration =
          static_cast<uint64_t>(std::clamp(std::ceil(op.nanoseconds / 1e3), 1.0, 1e15));
      file_.add(concat(R"({"ph":"X","cat":"runtime","name":)", encode_string(op.name), ',', track,
                       R"(,"ts":)", start, R"(,"dur":)", duration, R"(,"args":{"graph":")",
                       directory, R"(","rank":)", rank, R"(,"runtime_ns":)",
                       number_json(op.nanoseconds), "}}"));
      start += duration;
    }
  }

  void finish() {
    for (const std::string& event : names_) file_.add(event);
    file_.finish();
  }

 private:
  void name_track(std::string_view level, std::string_view track, std::string_view name,
                  uint32_t index) {
    const std::string start = concat(R"({"ph":"M",)", track, R"(,"name":")", level);
    names_.push_back(concat(start, R"(_name","args":{"name":")", name, "\"}}"));
    names_.push_back(concat(start, R"(_sort_index","args":{"sort_index":)", index, "}}"));
  }

  ArrayFile file_;
  std::vector<std::string> names_;
  std::optional<uint32_t> rank_;
  uint32_t tracks_ = 0;
};

}  // namespace

void write_job_data(const JobFacts& job, Folder& folder) {
  ArrayFile schedules(folder, "collective_schedules.json");
  ArrayFile estimates(folder, "runtime_estimations.json");
  RuntimeTrace trace(folder);
  for (const RankFacts& facts : job) {
    for (const auto& [directory, graph] : facts.graphs) {
      if (!graph.schedule.empty()) {
        schedules.add(graph_json(facts.rank, directory, write_each(graph.schedule, encode_string)));
      }
      if (graph.ops.empty()) continue;
      estimates.add(graph_json(facts.rank, directory, write_each(graph.ops, op_json)));
      trace.add(facts.rank, directory, graph);
    }
  }
  schedules.finish();
  estimates.finish();
  trace.finish();
}

std::string parity_json(const RankFacts& facts) {
  std::vector<std::string> graphs;
  for (const auto& [directory, graph] : facts.graphs) {
    if (graph.offset == 0 && graph.missing_waits == 0) continue;
    graphs.push_back(concat(R"({"graph":")", directory, R"(","compile_id":")", graph.label,
                            R"(","offset":)", graph.offset, R"(,"missing_waits":)",
                            graph.missing_waits, '}'));
  }
  std::string json;
  SortedJson(json).add(concat(
      R"({"description":"offset counts the collectives by which a graph's code differs from )",
      R"(its schedule, and missing_waits those that the code does not wait for.","graphs":[)",
      join(graphs, ","), "]}"));
  return json;
}

}  // namespace tlview::tlparse
