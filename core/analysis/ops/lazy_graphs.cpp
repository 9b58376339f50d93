#include "analysis/ops/lazy_graphs.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace tlview {
namespace {

bool is_analysis(const GraphRun& run) {
  return run.kind == GraphRun::Kind::kCompilation || run.kind == GraphRun::Kind::kExecution;
}

// A saved graph has no cause, but its innermost frame shows whether a step ended.
ForcingLine line_of(const GraphRun& run) {
  ForcingLine line{run.stack != nullptr ? most_telling_frame(*run.stack) : Frame{}, run.cause};
  if (run.kind == GraphRun::Kind::kPrinted) {
    line.cause = "the graph was printed";
  } else if (run.cause.empty() && run.kind == GraphRun::Kind::kSaved && run.stack != nullptr) {
    const Frame& innermost = run.stack->back();
    const bool ends_step =
        origin_of(innermost.file) != Origin::kUser &&
        (innermost.function == "mark_step" || contains(innermost.function, "sync"));
    line.cause =
        ends_step ? "the end of a step" : "a tensor's value was needed before the step ended";
    line.is_cause_inferred = true;
    line.reads_value = !ends_step;
  } else {
    line.reads_value = contains(run.cause, "access tensor value");
  }
  return line;
}

// The same run may be in an analysis block and among the saved graphs. The block says more.
std::vector<Run> join_logs(const Processes& processes) {
  std::map<std::string_view, std::pair<const Process*, const Record*>> graphs;
  std::set<std::string_view> executed;
  std::set<std::string_view> compiled;
  for (const Process* process : processes) {
    for (size_t i = 0; process->ops && i < process->ops->runs.size(); ++i) {
      const GraphRun& run = process->ops->runs[i];
      if (run.hash.empty()) continue;
      if (run.graph != kNoIndex)
        graphs.try_emplace(run.hash, process, &process->records[run.graph]);
      if (is_analysis(run))
        (run.kind == GraphRun::Kind::kExecution ? executed : compiled).insert(run.hash);
    }
  }
  std::vector<Run> runs;
  for (const Process* process : processes) {
    for (size_t i = 0; process->ops && i < process->ops->runs.size(); ++i) {
      const GraphRun& logged = process->ops->runs[i];
      if (!is_analysis(logged) && executed.contains(logged.hash)) continue;
      Run& run = runs.emplace_back(Run{&logged, process});
      run.is_execution =
          logged.kind == GraphRun::Kind::kExecution || logged.kind == GraphRun::Kind::kSaved;
      run.is_compile = logged.kind == GraphRun::Kind::kCompilation ||
                       (logged.kind == GraphRun::Kind::kSaved && !compiled.contains(logged.hash));
      if (logged.graph != kNoIndex) {
        std::tie(run.graph_process, run.graph) =
            std::pair(process, &process->records[logged.graph]);
      } else if (const auto saved = graphs.find(logged.hash); saved != graphs.end()) {
        std::tie(run.graph_process, run.graph) = saved->second;
      }
    }
  }
  return runs;
}

}  // namespace

GraphRuns find_graph_runs(const Processes& processes) {
  GraphRuns found{join_logs(processes), {}};
  std::map<std::tuple<std::string_view, uint32_t, std::string_view>, uint32_t> by_place;
  std::map<std::pair<const Process*, std::string_view>, uint32_t> firsts;
  std::set<std::pair<uint32_t, std::string_view>> graphs_of_lines;
  for (uint32_t index = 0; index < found.runs.size(); ++index) {
    Run& run = found.runs[index];
    const std::string_view identity = run.logged->identity;
    const uint32_t first =
        identity.empty() ? index : firsts.try_emplace({run.process, identity}, index).first->second;
    // A compilation's first execution is no repeat of it.
    const bool follows_own_compile =
        first + 1 == index && found.runs[first].logged->kind == GraphRun::Kind::kCompilation &&
        !run.is_compile;
    if (first != index && !follows_own_compile) run.repeat_of = first;
    if (run.logged->kind == GraphRun::Kind::kSaved && first != index) run.is_compile = false;

    ForcingLine own = line_of(*run.logged);
    const auto [entry, is_new] = by_place.try_emplace({own.place.file, own.place.line, own.cause},
                                                      static_cast<uint32_t>(found.lines.size()));
    if (is_new) found.lines.push_back(std::move(own));
    ForcingLine& line = found.lines[entry->second];
    if (!line.runs.empty() && found.runs[line.runs.back()].process == run.process) {
      const Run& last = found.runs[line.runs.back()];
      run.previous = last.logged->identity != identity
                         ? line.runs.back()
                         : (follows_own_compile ? last.previous : kNoIndex);
    }
    line.runs.push_back(index);
    line.compiles += run.is_compile ? 1 : 0;
    line.executions += run.is_execution ? 1 : 0;
    line.graphs += graphs_of_lines.emplace(entry->second, identity).second ? 1 : 0;
  }
  std::ranges::stable_sort(found.lines, std::greater(), [](const ForcingLine& line) {
    return std::pair(line.compiles, line.executions);
  });
  for (uint32_t index = 0; index < found.lines.size(); ++index) {
    for (const uint32_t run : found.lines[index].runs) found.runs[run].line = index;
  }
  return found;
}

}  // namespace tlview
