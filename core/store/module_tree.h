#pragma once

#include <array>
#include <deque>
#include <map>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "store/record.h"

namespace tlview {

// Activation checkpointing runs parts of the forward pass again during the backward one.
enum class ModulePass : uint8_t { kForward, kBackward, kCheckpointing };

constexpr auto names_of(ModulePass) { return std::array{"forward", "backward", "checkpointing"}; }

constexpr std::array kModulePasses = {ModulePass::kForward, ModulePass::kBackward,
                                      ModulePass::kCheckpointing};

template <typename T>
struct ByPass {
  std::array<T, kModulePasses.size()> values;

  T& operator[](ModulePass pass) { return values[static_cast<size_t>(pass)]; }
  const T& operator[](ModulePass pass) const { return values[static_cast<size_t>(pass)]; }
  bool operator==(const ByPass&) const = default;
};

// How often each collective ran, by PyTorch's name for it.
using Collectives = std::map<std::string_view, uint64_t>;

// A call of an operator. Its strings are as PyTorch printed them.
struct Operation {
  struct Operand {
    std::string_view shape;
    std::string_view placements;
  };

  std::string_view name;
  std::vector<Operand> operands;  // those that are DTensors
  std::string_view mesh;
};

struct Module {
  struct Parameter {
    std::string_view name;
    std::string_view placements;

    bool operator==(const Parameter&) const = default;
  };

  std::string_view fqn;
  std::string_view type;
  std::vector<Parameter> parameters;
  uint32_t line = 0;

  uint32_t parent = kNoIndex;
  uint32_t depth = 0;
  std::vector<uint32_t> children;

  // With its descendants'. PyTorch counts those of checkpointing as backward.
  Collectives forward;
  Collectives backward;
  ByPass<std::vector<uint32_t>> operations;  // its own, into ModuleTree::operations
};

// What CommDebugMode saw. Each module is there once, however often it was called.
struct ModuleTree {
  std::vector<Module> modules;       // in pre-order, from the root
  std::deque<Operation> operations;  // each different one once
  bool is_table = false;             // rather than JSON
};

}  // namespace tlview
