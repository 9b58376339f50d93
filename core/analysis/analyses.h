#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/breaks.h"
#include "analysis/integrity.h"

namespace tlview {

// The answers for some of a log's processes, each worked out when first asked for.
class Analyses {
 public:
  Analyses(const Log& log, Processes processes);

  const Log& log() const { return log_; }
  const Processes& processes() const { return processes_; }
  // Process by process, in log order.
  const std::vector<const Compile*>& compiles() const { return compiles_; }

  const std::vector<BreakSite>& breaks();
  // Errors first, then by cost.
  const std::vector<Finding>& findings();

 private:
  const Log& log_;
  Processes processes_;
  std::vector<const Compile*> compiles_;

  std::optional<std::vector<BreakSite>> breaks_;
  std::optional<std::vector<Finding>> findings_;
};

}  // namespace tlview
