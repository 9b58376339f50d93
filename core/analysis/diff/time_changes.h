#pragma once

#include <optional>
#include <string>
#include <vector>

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

}  // namespace tlview
