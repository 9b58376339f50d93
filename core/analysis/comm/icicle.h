#pragma once

#include <vector>

#include "analysis/comm/dump.h"

namespace tlview {

// A module as a bar under its parent's, as wide as its share of the collectives.
struct IcicleCell {
  uint32_t module = 0;
  uint32_t depth = 0;  // below the chart's root
  uint64_t start = 0;
  uint64_t weight = 0;
  uint32_t merged = 1;  // siblings too narrow to draw apart, of which `module` is the first
};

// In pre-order. With no pass, forward and backward together.
std::vector<IcicleCell> icicle(const Dump& dump, uint32_t root, std::optional<ModulePass> pass,
                               std::string_view collective);

}  // namespace tlview
