#pragma once

#include "store/log.h"

namespace tlview::torch_logs {

// Names the compiles whose messages do not: after another compile of the same frame, or else after
// the code that they mention, which is marked as inferred.
void infer_function_names(Process& process);

}  // namespace tlview::torch_logs
