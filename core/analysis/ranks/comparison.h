#pragma once

#include <string>
#include <vector>

#include "analysis/finding.h"
#include "analysis/ranks/jobs.h"
#include "analysis/ranks/profile.h"

namespace tlview {

// The first point at which some ranks differ from the rest in one respect.
struct Divergence {
  std::string_view kind;
  std::vector<uint32_t> ranks;
  std::string compile_key;           // empty if it is of no one compile
  const Compile* compile = nullptr;  // on the first of `ranks`, or else on one of the rest
  std::vector<std::string> theirs;
  std::vector<std::string> others;
  size_t later = 0;  // further compiles at which the same ranks differ so
  bool may_hang = false;
  std::string message;
};

struct Straggler {
  uint32_t rank = 0;
  std::string_view measure;  // "compile" or "estimate"
  double seconds = 0;
  double median_seconds = 0;
};

struct RankComparison {
  // Ranks that differ in nothing but time.
  struct Group {
    std::vector<uint32_t> ranks;
    size_t profile = 0;  // of the first
  };

  std::vector<RankProfile> profiles;      // by rank
  std::vector<std::string> compile_keys;  // of all ranks, in the order that they were met
  std::vector<Group> groups;              // the largest first
  std::vector<Divergence> divergences;    // in the order of the compiles
  std::vector<Straggler> stragglers;

  // Its time is linear in the ranks. Of groups of equal size, that with the lowest rank is the
  // majority.
  static RankComparison of(const Job& job);
};

// "rank 2", "ranks 0 to 3 and 7".
std::string describe_ranks(const std::vector<uint32_t>& ranks);

}  // namespace tlview
