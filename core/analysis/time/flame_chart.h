#pragma once

#include <vector>

#include "analysis/time/phases.h"

namespace tlview {

// A process's spans, ready to be drawn at any zoom. Times are seconds since the first span.
class FlameChart {
 public:
  struct Window {
    double start = 0;
    double end = 0;
  };

  struct Bar {
    Window time;
    const Span* span = nullptr;  // the longest, where several were merged
    Phase phase = Phase::kOther;
    size_t count = 1;
    bool starts_compile = false;
    bool is_unfinished = false;
  };

  explicit FlameChart(const Process& process);

  const Process& process() const { return process_; }
  uint32_t depth() const { return depth_; }
  // Of everything, or of one compile. Unless `keep_idle`, the time between compiles is left out.
  Window extent(bool keep_idle, const Compile* compile = nullptr) const;
  // Neighbours narrower than a pixel are merged, so there are at most a few for each pixel of a
  // row.
  std::vector<Bar> bars(Window window, double pixels, bool keep_idle) const;

 private:
  Window time_of(const Span& span, const SpanRole& role, bool keep_idle) const;

  const Process& process_;
  std::vector<SpanRole> roles_;
  uint32_t depth_ = 0;
};

// Of the first process that has spans.
FlameChart make_flame_chart(const Processes& processes);

}  // namespace tlview
