#pragma once

#include <string>

#include "store/log.h"

namespace tlview {

// The timing events as one JSON file that Perfetto and chrome://tracing open, a track for each
// process.
std::string export_trace_events(const Processes& processes);

}  // namespace tlview
