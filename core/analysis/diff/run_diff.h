#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/cache/misses.h"
#include "analysis/diff/compile_pairs.h"
#include "analysis/diff/settings.h"
#include "analysis/diff/stages.h"
#include "analysis/diff/symptoms.h"
#include "store/log.h"

namespace tlview {

// In seconds. Each list has the largest change first.
struct TimeChanges {
  struct Share {
    std::string name;
    std::string file;  // of a function
    double was = 0;
    double now = 0;
  };

  std::optional<double> was;
  std::optional<double> now;
  std::vector<Share> functions;  // each with the pieces that its breaks cut it into
  std::vector<Share> phases;

  static TimeChanges between(const Processes& was, const Processes& now);
};

// What changed from one run to another, or from one rank to another.
struct RunDiff {
  struct OfCompile {
    CompilePair pair;
    std::optional<StagePair> first_difference;
    // The states of its lookups in the FX graph cache: "hit", "miss, miss".
    std::string was_cache;
    std::string now_cache;

    bool is_changed() const {
      return pair.was == nullptr || pair.now == nullptr || first_difference;
    }
  };

  RunDiff(Analyses& was, Analyses& now);
  RunDiff(const RunDiff&) = delete;
  RunDiff& operator=(const RunDiff&) = delete;

  // A sentence for each kind of change but time, causes before effects.
  std::vector<std::string> changes() const;
  std::string verdict() const;

  std::array<Symptoms, 2> sides;
  SymptomChanges symptoms;
  SettingChanges settings;
  TimeChanges time;
  std::vector<OfCompile> compiles;
  CacheTotals was_cache;
  CacheTotals now_cache;
  std::vector<CacheMiss> misses;  // whose key differs from the closest in the earlier run
  std::vector<std::string> notes;
};

}  // namespace tlview
