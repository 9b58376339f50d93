#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/common/analyses.h"

namespace tlview {

// The log at a glance.
struct Overview {
  std::string verdict;
  bool has_export = false;
  bool healthy = false;
  std::string_view torch_version;
  std::vector<std::string> compile_ids;
  std::optional<double> compile_seconds;
  std::vector<std::string> notes;  // what the log cannot tell, and what was not read

  size_t compiles = 0;
  size_t functions = 0;
  size_t graph_breaks = 0;
  size_t recompiles = 0;
  size_t failures = 0;
  size_t artifacts = 0;
  uint64_t records = 0;
};

Overview make_overview(Analyses& analyses);

}  // namespace tlview
