#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.h"
#include "tlparse/pages/pages.h"
#include "tlparse/reports.h"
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
void write_runtime_trace(const JobFacts& job, Folder& folder) {
  ArrayFile file(folder, "chromium_trace_with_runtime.json");
  std::vector<std::string> names;
  const auto name_track = [&](std::string_view level, std::string_view track, std::string_view name,
                              uint32_t index) {
    const std::string start = concat(R"({"ph":"M",)", track, R"(,"name":")", level);
    names.push_back(concat(start, R"(_name","args":{"name":")", name, "\"}}"));
    names.push_back(concat(start, R"(_sort_index","args":{"sort_index":)", index, "}}"));
  };
  uint32_t tracks = 0;
  for (const RankFacts& facts : job) {
    const uint32_t rank = facts.rank;
    const uint32_t earlier_tracks = tracks;
    for (const auto& [directory, graph] : facts.graphs) {
      if (graph.ops.empty()) continue;
      if (tracks == earlier_tracks)
        name_track("process", concat("\"pid\":", rank), concat("Rank ", rank), rank);
      const std::string track = concat("\"pid\":", rank, ",\"tid\":", ++tracks);
      name_track("thread", track, "graph " + directory, tracks);
      uint64_t start = 0;
      for (const RankFacts::Op& op : graph.ops) {
        const auto duration =
            static_cast<uint64_t>(std::clamp(std::ceil(op.nanoseconds / 1e3), 1.0, 1e15));
        file.add(concat(R"({"ph":"X","cat":"runtime","name":)", encode_string(op.name), ',', track,
                        R"(,"ts":)", start, R"(,"dur":)", duration, R"(,"args":{"graph":")",
                        directory, R"(","rank":)", rank, R"(,"runtime_ns":)",
                        number_json(op.nanoseconds), "}}"));
        start += duration;
      }
    }
  }
  for (const std::string& event : names) file.add(event);
  file.finish();
}

// The schedules and the estimates of run time, as far as the job has any.
void write_job_data(const JobFacts& job, Folder& folder) {
  ArrayFile schedules(folder, "collective_schedules.json");
  ArrayFile estimates(folder, "runtime_estimations.json");
  for (const RankFacts& facts : job) {
    for (const auto& [directory, graph] : facts.graphs) {
      if (!graph.schedule.empty()) {
        schedules.add(graph_json(facts.rank, directory, write_each(graph.schedule, encode_string)));
      }
      if (graph.ops.empty()) continue;
      estimates.add(graph_json(facts.rank, directory, write_each(graph.ops, op_json)));
    }
  }
  schedules.finish();
  estimates.finish();
}

std::string parity_json(const RankFacts& facts) {
  std::vector<std::string> graphs;
  for (const auto& [directory, graph] : facts.graphs) {
    if (graph.offset == 0 && graph.missing_waits == 0) continue;
    graphs.push_back(concat(R"({"graph":")", directory, R"(","compile_id":")", graph.label,
                            R"(","offset":)", graph.offset, R"(,"missing_waits":)",
                            graph.missing_waits, '}'));
  }
  return *sorted_json(concat(
      R"({"description":"offset counts the collectives by which a graph's code differs from )",
      R"(its schedule, and missing_waits those that the code does not wait for.","graphs":[)",
      join(graphs, ","), "]}"));
}

}  // namespace

void write_job_report(const Context& context, const std::map<uint32_t, Processes>& ranks) {
  Folder& folder = context.folder;
  JobFacts job;
  ArrayFile events(folder, "chromium_events.json");
  for (const auto& [rank, processes] : ranks) {
    const std::string number = concat(rank);
    Subfolder subfolder(folder, "rank_" + number);
    const Context own = {context.log, context.options, context.remarks, subfolder};
    if (context.options.export_issues) {
      write_export_report(own, processes);
      job.push_back({rank});
      continue;
    }
    const Contents contents = write_log_report(own, processes, [&](std::vector<JsonMember>& event) {
      event.push_back({"pid", number});
      events.add(event);
    });
    job.push_back(RankFacts::of(rank, processes, contents));
    subfolder.write("collectives_parity.json", parity_json(job.back()));
  }
  events.finish();
  write_job_data(job, folder);
  write_runtime_trace(job, folder);
  folder.write("index.html", job_page(context.options, Job{ranks}, job, !events.empty()));
}

}  // namespace tlview::tlparse
