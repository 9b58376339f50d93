#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/ranks/divergences.h"

// Time is no reason to call ranks different, but the slowest sets the pace of them all.
namespace tlview {

struct RankTime {
  uint32_t rank = 0;
  double seconds = 0;
};

struct Straggler {
  RankTime time;
  std::string_view measure;  // "compile" or "estimate"
  double median_seconds = 0;
};

// Of the times that Inductor expects one compile's graphs to run for.
struct EstimateSpread {
  RankTime fastest;
  RankTime slowest;
  double median_seconds = 0;
};

// For each measure, the slowest first.
std::vector<Straggler> find_stragglers(const RankComparison& comparison);
std::optional<EstimateSpread> spread_of(const CompileRow& row, const RankComparison& comparison);

}  // namespace tlview
