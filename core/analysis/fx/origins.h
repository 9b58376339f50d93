#pragma once

#include "analysis/artifacts/artifacts.h"
#include "analysis/fx/modules.h"

namespace tlview::fx {

// What the other graphs of its compile tell of the inputs of `graph`, which is the artifact's.
InputOrigins find_input_origins(const Artifact& artifact, const Graph& graph);

}  // namespace tlview::fx
