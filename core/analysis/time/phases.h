#pragma once

#include <string_view>
#include <vector>

#include "store/log.h"

namespace tlview {

// In the order of the pipeline.
enum class Phase : uint8_t {
  kTracing,
  kBackend,
  kAotAutograd,
  kGraphPasses,
  kLowering,
  kCodeGeneration,
  kKernelCompilation,
  kAutotuning,
  kCudaGraphs,
  kCaches,
  kGuards,
  kOther,
};
constexpr size_t kPhaseCount = static_cast<size_t>(Phase::kOther) + 1;

std::string_view name_of(Phase phase);
std::string_view description_of(Phase phase);

// What a span's place in the timeline says about it.
struct SpanRole {
  Phase phase = Phase::kOther;  // by its name, or else that of the span around it
  bool is_backward = false;
  double own_seconds = 0;  // without the spans inside it
  double idle_before = 0;  // in microseconds: how long no span had been open when it began
};

// One for each span.
std::vector<SpanRole> classify_spans(const Timeline& timeline);

}  // namespace tlview
