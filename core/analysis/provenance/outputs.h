#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/artifacts/artifacts.h"

namespace tlview {

// The payloads that say where one piece of generated code came from. Any may be empty.
struct ProvenanceTexts {
  std::string pre_grad;
  std::string post_grad;
  std::string python_code;
  std::string cpp_code;  // AOTInductor's wrapper
  std::string node_map;
  std::string stack_traces;
};

// The artifacts of one run of Inductor. A compile has one for its forward graph and one for its
// backward graph, or more if the graph was split.
struct InductorOutput {
  std::optional<Artifact> pre_grad;  // Dynamo's graph where a cache hit left it out
  std::optional<Artifact> post_grad;
  std::optional<Artifact> python_code;
  std::optional<Artifact> cpp_code;
  std::optional<Artifact> node_map;
  std::optional<Artifact> stack_traces;
  std::string pass;  // "forward", "backward" or "inference"; empty if the code does not say

  const std::optional<Artifact>& code() const { return cpp_code ? cpp_code : python_code; }
  ProvenanceTexts read() const;
};

// Takes artifacts of one process in log order: those of one compile, or all. Only runs that
// generated code count.
std::vector<InductorOutput> find_inductor_outputs(const std::vector<Artifact>& artifacts);

}  // namespace tlview
