#pragma once

#include <set>

#include "importers/op_sites.h"
#include "importers/xla/line.h"

namespace tlview::xla {

// Reads metrics reports, and what the profiler concludes from them.
class MetricsReader {
 public:
  explicit MetricsReader(OpSites& sites) : sites_(sites) {}

  // False for a line that is of no report.
  bool read(const Line& line);

 private:
  void begin_report(std::optional<uint64_t> step, uint32_t line);
  void begin_metric(std::string_view name, uint32_t line);

  OpSites& sites_;
  std::set<const char*> names_;  // in the latest report
};

}  // namespace tlview::xla
