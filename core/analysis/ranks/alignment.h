#pragma once

#include <string>
#include <vector>

#include "analysis/ranks/profile.h"

namespace tlview {

// One compile, on each rank that made it.
struct CompileRow {
  std::vector<const RankProfile::OfCompile*> cells;  // for each profile; null where it has none
  const Compile* first = nullptr;

  // The first rank's id, with a count if it is used again.
  std::string key() const;
};

// Pairs the ranks' compiles, keeping their order. A function that only one rank compiles shifts
// all its later ids, so they are paired by function wherever the log names every one.
std::vector<CompileRow> align_compiles(const std::vector<RankProfile>& profiles);

}  // namespace tlview
