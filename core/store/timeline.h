#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "store/partial.h"
#include "store/record.h"

namespace tlview {

// One timed step of the compiler. Times are in microseconds since the epoch.
struct Span {
  std::string_view name;
  double start = 0;
  double end = 0;
  uint32_t compile = kNoIndex;
  uint32_t depth = 0;

  double seconds() const { return (end - start) / 1e6; }
};

// Whether a span with this name, and all inside it, compiles the backward pass.
bool is_backward_step(std::string_view name);

// Nested spans, in the order they began, put together from begin and end events.
class Timeline {
 public:
  // A span of no compile belongs to that of the span around it.
  void begin(std::string_view name, double time, uint32_t compile);
  // Also ends the spans inside it whose own end was lost. An end with no beginning is ignored.
  void end(std::string_view name, double time);
  // Lets the spans that never ended last until the final event.
  void finish();
  // For a process that is known to have gone on after its log ends.
  void forget_open() { open_.clear(); }

  const std::deque<Span>& spans() const { return spans_.whole(); }
  Partial<std::deque<Span>>& spans() { return spans_; }
  // The spans that have begun and not ended, outermost first.
  const std::vector<uint32_t>& open() const {
    spans_.whole();
    return open_;
  }

 private:
  Partial<std::deque<Span>> spans_;
  std::vector<uint32_t> open_;
  std::vector<std::string_view> open_names_;  // theirs, at hand for each end
  double latest_ = 0;
};

}  // namespace tlview
