#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tlview::torch_trace {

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
