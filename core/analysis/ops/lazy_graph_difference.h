#pragma once

#include <string>
#include <vector>

#include "analysis/ops/lazy_graphs.h"
#include "base/fields.h"

namespace tlview {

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
