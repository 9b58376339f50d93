#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/artifacts/artifacts.h"

namespace tlview {

// One product of the pipeline, in two compiles or on both sides of a pass.
struct StagePair {
  std::string name;
  std::optional<Artifact> was;
  std::optional<Artifact> now;

  // False if one side lacks it, as a compile that a cache served does.
  bool differs() const;
};

// The graphs, code and guards of the compiles' last attempts, in the order of the pipeline.
std::vector<StagePair> pair_stages(const Compile& was, const Compile& now);
std::optional<StagePair> first_difference(const Compile& was, const Compile& now);

// The graph before and after each set of passes that the compile logs.
std::vector<StagePair> pair_passes(const Compile& compile);

}  // namespace tlview
