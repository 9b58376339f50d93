#pragma once

#include <string_view>
#include <vector>

#include "base/json_skim.h"
#include "store/log.h"

namespace tlview::torch_trace {

struct MetricsRecord {
  Metrics metrics;
  Frame function;
  std::string_view torch_version;
};

bool is_metrics_kind(std::string_view kind);

// A field of an unexpected type reads as absent.
MetricsRecord read_metrics(std::string_view kind, const std::vector<JsonMember>& members,
                           StringPool& strings);

}  // namespace tlview::torch_trace
