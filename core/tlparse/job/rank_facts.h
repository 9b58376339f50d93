#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tlparse/contents.h"

namespace tlview::tlparse {

// What tlparse compares between ranks, from the files of one rank's report.
struct RankFacts {
  struct Op {
    std::string name;
    double nanoseconds = 0;
  };

  // One directory of the report, with its forward and backward graphs together.
  struct Graph {
    std::string label;
    std::vector<std::string> schedule;
    std::vector<Op> ops;
    double nanoseconds = 0;  // of them all
    std::string tensors;     // without the estimates of time
    std::string_view cache_marker;
    uint64_t offset = 0;
    uint64_t missing_waits = 0;
  };

  uint32_t rank = 0;
  std::set<std::string> labels;
  std::string cache_markers;
  std::map<std::string, Graph> graphs;  // by directory
  std::optional<std::vector<std::string>> execution_order;

  static RankFacts of(uint32_t rank, const Processes& processes, const Contents& contents);
};

using JobFacts = std::vector<RankFacts>;

}  // namespace tlview::tlparse
