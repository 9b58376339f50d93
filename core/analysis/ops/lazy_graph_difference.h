#pragma once

#include <string>
#include <vector>

#include "analysis/ops/lazy_graphs.h"

namespace tlview {

// Why a graph had to be compiled although an earlier one from its line had been.
struct GraphDifference {
  struct Change {
    std::string was;
    std::string now;
  };

  struct OpChange {
    std::string op;
    int64_t added = 0;  // less than 0 if there are fewer
  };

  std::vector<Change> shapes;  // of inputs, or failing that of the first node that differs
  std::vector<OpChange> ops;
  std::optional<Change> attributes;  // of the first node that differs in nothing else
  std::string message;               // with no full stop

  static GraphDifference between(const Run& earlier, const Run& later);
};

}  // namespace tlview
