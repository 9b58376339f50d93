#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/common/analyses.h"
#include "base/fields.h"

namespace tlview {

struct Counts {
  TL_OBJECT(Counts, "Each is null for what was not logged.");
  TL_FIELD(uint64_t, compiles);
  TL_FIELD(uint64_t, functions);
  TL_FIELD(std::optional<uint64_t>, graph_breaks);
  TL_FIELD(std::optional<uint64_t>, break_sites);
  TL_FIELD(std::optional<uint64_t>, recompiles);
  TL_FIELD(std::optional<uint64_t>, failures);
  TL_FIELD(uint64_t, artifacts);
  TL_FIELD(uint64_t, records);
};

// The log at a glance.
struct Overview {
  std::string verdict;
  bool has_export = false;
  bool healthy = false;
  std::string_view torch_version;
  std::vector<std::string> compile_ids;
  std::optional<double> compile_seconds;
  std::vector<std::string> notes;  // what the log cannot tell, and what was not read

  Counts counts;  // whether or not they were logged
};

Overview make_overview(Analyses& analyses);

}  // namespace tlview
