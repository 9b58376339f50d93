#pragma once

#include <string>
#include <vector>

#include "analysis/comm/collectives.h"

namespace tlview {

// Which numbered siblings are the same in type, placements and collectives, all the way down.
// Operations are left out: a first layer skips the gradient of its input, and is no odder for it.
class Layers {
 public:
  struct Fold {
    std::vector<uint32_t> members;
    std::string title;  // "layers.0 to 31"
  };

  Layers(const ModuleTree& tree, const std::vector<ModuleCounts>& counts);

  // Null for a module that is like no sibling.
  const Fold* fold_of(uint32_t module) const { return fold_of_[module]; }
  // For the odd ones out among layers that mostly agree: how they differ.
  const std::map<uint32_t, std::string>& oddities() const { return oddities_; }

 private:
  void fold_family(const std::vector<uint32_t>& family);
  std::string describe_difference(uint32_t odd, uint32_t usual) const;

  const ModuleTree& tree_;
  const std::vector<ModuleCounts>& counts_;
  std::vector<uint32_t> likeness_;  // equal for modules that are the same
  std::deque<Fold> folds_;
  std::vector<const Fold*> fold_of_;
  std::map<uint32_t, std::string> oddities_;
};

// "layers.3" for "Model.layers.3" under "Model".
std::string_view local_name(const ModuleTree& tree, uint32_t module);
// "torch.nn.Linear" for "class 'torch.nn.Linear'".
std::string_view type_name(const Module& module);

}  // namespace tlview
