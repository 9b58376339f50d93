#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/cache/key.h"
#include "analysis/cache/lookups.h"

namespace tlview {

struct CacheMiss {
  CacheLookup lookup;
  bool is_backward = false;
  std::optional<double> seconds;  // that compiling took
  std::optional<CacheLookup> closest;
  std::vector<CacheKey::Difference> differences;
  std::string message;
};

// Compares each miss with the closest lookup of `baseline`, or if that is null, with the closest
// before it in its own log. A miss of another cache is left out where the FX graph cache missed
// too.
std::vector<CacheMiss> explain_misses(const std::vector<CacheLookup>& lookups,
                                      const std::vector<CacheLookup>* baseline);

}  // namespace tlview
