#pragma once

#include "store/log.h"

namespace tlview::torch_logs {

// Whether the console mentions only compiles that the trace has, as when a program was run once for
// each. Counting both would show every problem twice.
bool repeats_trace(const Process& console, const Process& trace);

// Gives a trace what only the console output of the same process tells. Where both tell of
// something, the trace counts. `console` is the last of the trace's parts.
void add_to_trace(const Process& console, Process& trace);

}  // namespace tlview::torch_logs
