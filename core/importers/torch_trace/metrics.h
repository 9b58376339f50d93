#pragma once

#include <string_view>
#include <vector>

#include "base/json_skim.h"
#include "store/log.h"

// The records that tell what a compile took: its metrics, and its timing events.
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

// The payload of a chromium_event record, as far as the timeline needs it.
struct Event {
  // Everything wanted is within this many bytes of either end. Between them can lie megabytes.
  static constexpr size_t kEndBytes = 1024;

  std::string name;
  char phase = 0;  // 'B', 'E' or 'i'
  double time = 0;

  // Nothing if the event is cut short or lacks a field.
  static std::optional<Event> parse(std::string_view json);
};

}  // namespace tlview::torch_trace
