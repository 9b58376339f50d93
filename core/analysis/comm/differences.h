#pragma once

#include <string>
#include <vector>

#include "analysis/comm/dump.h"

namespace tlview {

// Dumps that agree in every module share a column, so that a thousand ranks still fit.
struct DumpComparison {
  struct Difference {
    std::string name;               // in the first column that has it
    std::vector<uint32_t> modules;  // for each column; kNoIndex where it has none
    bool in_collectives = false;    // its own
    bool in_placements = false;
  };

  std::vector<Dumps> columns;  // the largest first
  std::vector<Difference> differences;
};

DumpComparison compare_dumps(Analyses& analyses);

// Each group is the same part of several layers, which differs in the same way in all of them.
using AlikeDifferences = std::vector<const DumpComparison::Difference*>;
std::vector<AlikeDifferences> group_differences(const DumpComparison& comparison);

}  // namespace tlview
