#pragma once

#include <optional>
#include <string_view>

namespace tlview {

// One node of a graph of XLA or Lazy Tensor Core, in its text, HLO, StableHLO, TorchScript or dot
// form.
struct GraphNode {
  std::string_view op;
  std::string_view shape;       // "f32[10,5]"; TorchScript has none
  std::string_view attributes;  // what follows the operands

  static std::optional<GraphNode> parse(std::string_view line);
  // Whether it is a tensor that the graph is given.
  bool is_input() const { return op.ends_with("device_data") || op == "parameter"; }
};

// Whether a graph that was printed on its own begins with this line.
bool starts_lazy_graph(std::string_view line);

}  // namespace tlview
