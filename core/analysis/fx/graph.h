#pragma once

#include <array>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "store/frame.h"
#include "store/record.h"

// FX graphs, read back from the code that PyTorch prints for them. Views point into that text.
namespace tlview::fx {

struct Node {
  enum class Kind : uint8_t { kInput, kAttribute, kCall, kOutput };

  Kind kind = Kind::kCall;
  std::string_view name;
  std::string_view op;    // "aten.addmm", "relu", "*"; for an attribute or a submodule, "self.fc"
  std::string_view type;  // as annotated: "f32[4, 32][32, 1]cpu"
  uint32_t line = 0;      // in the text, from 1
  bool has_own_line = true;  // inputs may share one
  Frame place;
  std::vector<uint32_t> inputs;  // earlier nodes, each once

  // The type without strides and device: "f32[4, 32]".
  std::string_view shape() const;
};

constexpr auto names_of(Node::Kind) { return std::array{"input", "attribute", "call", "output"}; }

struct Graph {
  std::string_view name;  // of its class
  std::vector<Node> nodes;
  std::unordered_map<std::string_view, uint32_t> index_of;

  const Node* find(std::string_view node_name) const;
};

// The graph that the text is of, and then its subgraphs. Lines that are not understood are skipped.
std::vector<Graph> parse_graphs(std::string_view text);

// In the first graph that has a node of this name.
const Node* find_node(const std::vector<Graph>& graphs, std::string_view name);

// Whether artifacts of this type are printed graphs.
bool is_graph(const RecordType& type);

}  // namespace tlview::fx
