#pragma once

#include <vector>

#include "analysis/diff/pairing.h"
#include "store/log.h"

namespace tlview {

// One of the two is null for a compile that only one run has.
struct CompilePair {
  const Compile* was = nullptr;
  const Compile* now = nullptr;
};

// By function, then by what was traced and the inputs, and never by id. In the order of `now`, and
// then those that only `was` has.
std::vector<CompilePair> pair_compiles(const std::vector<const Compile*>& was,
                                       const std::vector<const Compile*>& now);

}  // namespace tlview
