#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "analysis/comm/layers.h"
#include "analysis/common/analyses.h"

namespace tlview {

// What every question about one CommDebugMode dump needs.
class Dump {
 public:
  // Modules whose names differ only in their numbers, and whose own collectives are the same.
  struct Source {
    std::string pattern;  // "Model.layers.*.down"
    std::vector<uint32_t> modules;
    PassCounts counts;
  };

  explicit Dump(const Process& of_process);
  Dump(const Dump&) = delete;
  Dump& operator=(const Dump&) = delete;

  // Its index, or kNoIndex.
  uint32_t find(std::string_view fqn) const;
  const PassCounts& totals() const { return counts.front().all; }
  // Those that cause most come first.
  std::vector<Source> sources() const;

  const Process& process;
  const ModuleTree& tree;
  const int noise_level;
  const std::vector<ModuleCounts> counts;
  const Layers layers;

 private:
  std::unordered_map<std::string_view, uint32_t> by_fqn_;
};

// "Model.layers.*.up" for "Model.layers.3.up".
std::string pattern_of(std::string_view fqn);

using Dumps = std::vector<const Dump*>;
Dumps find_dumps(Analyses& analyses);

}  // namespace tlview
