#include "analysis/comm/counts.h"

#include <algorithm>

#include "analysis/comm/operations.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

// PyTorch has no count of these, but lists them from noise level 2.
Collectives count_recomputed(const ModuleTree& tree, const Module& module) {
  Collectives counts;
  for (const uint32_t index : module.operations[ModulePass::kCheckpointing]) {
    const auto counted = module.backward.find(counted_name(tree.operations[index].name));
    if (counted != module.backward.end()) ++counts[counted->first];
  }
  return counts;
}

}  // namespace

uint64_t PassCounts::in(ModulePass pass, std::string_view only) const {
  uint64_t sum = 0;
  for (const auto& [name, count] : (*this)[pass]) sum += only.empty() || name == only ? count : 0;
  return sum;
}

uint64_t PassCounts::total(std::string_view only) const {
  return in(ModulePass::kForward, only) + in(ModulePass::kBackward, only);
}

Collectives PassCounts::by_collective() const {
  Collectives sum = (*this)[ModulePass::kForward];
  for (const auto& [name, count] : (*this)[ModulePass::kBackward]) sum[name] += count;
  return sum;
}

void PassCounts::add(const PassCounts& other) {
  for (const ModulePass pass : kModulePasses) {
    for (const auto& [name, count] : other[pass]) (*this)[pass][name] += count;
  }
}

void PassCounts::subtract(const PassCounts& other) {
  for (const ModulePass pass : kModulePasses) {
    for (const auto& [name, count] : other[pass]) {
      uint64_t& left = (*this)[pass][name];
      left -= std::min(left, count);
      if (left == 0) (*this)[pass].erase(name);
    }
  }
}

std::string PassCounts::describe() const {
  std::vector<std::string> passes;
  for (const ModulePass pass : {ModulePass::kForward, ModulePass::kBackward}) {
    std::vector<std::string> parts;
    for (const auto& [name, count] : (*this)[pass])
      parts.push_back(concat(count, ' ', code(short_collective_name(name))));
    if (!parts.empty()) passes.push_back(concat(list_of(parts, 4), ' ', name_of(pass)));
  }
  return passes.empty() ? "no collectives" : join(passes, "; ");
}

std::vector<ModuleCounts> count_collectives(const ModuleTree& tree) {
  using enum ModulePass;
  std::vector<ModuleCounts> counts(tree.modules.size());
  for (size_t index = tree.modules.size(); index-- > 0;) {
    const Module& module = tree.modules[index];
    auto& [all, own] = counts[index];
    all[kForward] = module.forward;
    all[kBackward] = module.backward;
    all[kCheckpointing] = count_recomputed(tree, module);
    for (const uint32_t child : module.children) {
      for (const auto& [name, count] : counts[child].all[kCheckpointing])
        all[kCheckpointing][name] += count;
    }
    own = all;
    for (const uint32_t child : module.children) own.subtract(counts[child].all);
  }
  return counts;
}

}  // namespace tlview
