#pragma once

#include "analysis/recompiles/recompiles.h"

namespace tlview {

// Fills in what a reason leaves out, by reading the compile's guards, inputs and symbols: the new
// value, the line that uses it, and the expression behind a ___stack source.
Recompile explain(Recompile recompile, PathCompleter& paths);

}  // namespace tlview
