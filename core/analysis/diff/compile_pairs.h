#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/artifacts/artifacts.h"
#include "analysis/diff/pairing.h"

namespace tlview {

FileNames files_of(const std::vector<const Compile*>& compiles);

// One of the two is null for a compile that only one run has.
struct CompilePair {
  const Compile* was = nullptr;
  const Compile* now = nullptr;
};

// By function, then by what was traced and the inputs, and never by id. In the order of `now`, and
// then those that only `was` has.
std::vector<CompilePair> pair_compiles(const std::vector<const Compile*>& was,
                                       const std::vector<const Compile*>& now);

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
