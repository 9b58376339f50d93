#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tlparse/job/rank_facts.h"

namespace tlview::tlparse {

// The comparisons that tlparse makes. RankComparison says which ranks are the odd ones, and how.
struct JobComparison {
  // Ranks that agree with each other. Empty if all do.
  using Groups = std::vector<std::vector<uint32_t>>;

  struct Timed {
    uint32_t rank = 0;
    double milliseconds = 0;
  };

  struct Spread {
    std::string graph;
    Timed fastest;
    Timed slowest;
  };

  struct ExecutionOrder {
    bool differs = false;
    std::set<uint32_t> schedule_mismatches;
    std::set<uint32_t> cache_mismatches;
  };

  Groups compile_ids;
  Groups cache;
  Groups collectives;
  Groups tensors;
  std::vector<Spread> runtime;
  bool graph_counts_differ = false;  // then there is no `runtime`
  std::optional<ExecutionOrder> execution_order;

  static JobComparison of(const JobFacts& job);
};

}  // namespace tlview::tlparse
