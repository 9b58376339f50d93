#pragma once

#include <map>

#include "analysis/pieces/pieces.h"
#include "base/json.h"

namespace tlview {

// Describes artifacts together with the piece that each belongs to.
class PieceIndex {
 public:
  explicit PieceIndex(const Processes& processes);

  Json describe(const Artifact& artifact) const;

 private:
  std::map<const Record*, Json> pieces_;
};

}  // namespace tlview
