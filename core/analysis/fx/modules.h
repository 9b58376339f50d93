#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/artifacts/artifacts.h"
#include "analysis/fx/graph.h"
#include "base/string_map.h"

// A printed graph does not say which module a node is of, but the names of its parameters do.
namespace tlview::fx {

// {"layers", "0", "mlp"}; empty for the root, and where nothing is known.
using ModulePath = std::vector<std::string>;

// What is known of inputs whose own names tell nothing, by those names.
struct InputOrigin {
  ModulePath module;
  std::string parameter;  // "weight"; empty for a value that the module computed
};
using InputOrigins = StringMap<InputOrigin>;

// AOTAutograd numbers its inputs, in the order of Dynamo's. Empty unless the two agree in shape.
InputOrigins origins_from_dynamo(const Graph& graph, const Graph& dynamo);

// The parameter or buffer that an input or attribute is, if it is one.
std::optional<InputOrigin> origin_of_input(const Node& node, const InputOrigins& origins);

// For each call: the module whose parameter it reads, or else the innermost module that holds both
// the previous such call and the next.
std::vector<ModulePath> infer_modules(const Graph& graph, const InputOrigins& origins);

// What the other graphs of its compile tell of the inputs of `graph`, which is the artifact's.
InputOrigins find_input_origins(const Artifact& artifact, const Graph& graph);

}  // namespace tlview::fx
