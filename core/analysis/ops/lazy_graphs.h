#pragma once

#include <string>
#include <vector>

#include "base/fields.h"
#include "store/log.h"

namespace tlview {

// A compile or an execution, with what the rest of the log adds to it.
struct Run {
  const GraphRun* logged = nullptr;
  const Process* process = nullptr;
  const Process* graph_process = nullptr;  // the graph may be in another file
  const Record* graph = nullptr;
  uint32_t line = 0;        // into GraphRuns::lines
  bool is_compile = false;  // for a saved graph, inferred from its being new
  bool is_execution = false;
  uint32_t repeat_of = kNoIndex;  // the first run of the same graph
  uint32_t previous = kNoIndex;   // the run of the last other graph from its line
};

// A line of the user's that made the device run what had been traced so far.
struct ForcingLine {
  Frame place;
  std::string_view cause;
  bool is_cause_inferred = false;
  bool reads_value = false;  // and not the end of a step
  uint64_t compiles = 0;
  uint64_t executions = 0;
  uint64_t graphs = 0;  // different ones
  std::vector<uint32_t> runs;
};

struct GraphRuns {
  std::vector<Run> runs;
  std::vector<ForcingLine> lines;  // the most compiles first
};

GraphRuns find_graph_runs(const Processes& processes);

// Links name it "graphs" in a log with no compiles, whose FX graphs otherwise have that name.
inline std::string_view lazy_graphs_view(const Log& log) {
  return log.processes.front()->has(Facet::kCompiles) ? "lazy" : "graphs";
}

struct GraphDifference {
  struct Change {
    TL_OBJECT(Change);
    TL_FIELD(std::string, was);
    TL_FIELD(std::string, now);
  };

  struct OpChange {
    TL_OBJECT(OpChange);
    TL_FIELD(std::string, op);
    TL_FIELD(int64_t, added, "Less than 0 if there are fewer.");
  };

  TL_OBJECT(GraphDifference, "Why a graph was compiled although an earlier one from its line was.");
  TL_FIELD(std::vector<Change>, shapes, "Of inputs, or else of the first node that differs.");
  TL_FIELD(std::vector<OpChange>, ops);
  TL_FIELD(std::optional<Change>, attributes, "Of the first node that differs in nothing else.");
  TL_FIELD(std::string, message, "It has no full stop.");

  static GraphDifference between(const Run& earlier, const Run& later);
};

}  // namespace tlview
