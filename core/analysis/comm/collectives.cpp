#include "analysis/comm/collectives.h"

#include <algorithm>

#include "base/ranges.h"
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

CollectiveKind kind_of_collective(std::string_view name) {
  const std::string words = replace_all(name, "_", "");
  if (contains(words, "allgather")) return CollectiveKind::kAllGather;
  if (contains(words, "allreduce")) return CollectiveKind::kAllReduce;
  if (contains(words, "reducescatter")) return CollectiveKind::kReduceScatter;
  return contains(words, "alltoall") ? CollectiveKind::kAllToAll : CollectiveKind::kOther;
}

std::string counted_name(std::string_view operator_name) {
  const std::string_view space = before(operator_name, ".");
  return concat(space.starts_with("_c10d_functional") ? "c10d_functional" : space, '.',
                before(after(operator_name, "."), "."));
}

int noise_level_of(const Operation& operation) {
  constexpr auto kTrivial = std::to_array<std::string_view>(
      {"aten.detach.default", "aten.t.default", "aten.view.default", "aten._to_copy.default",
       "aten.as_strided.default", "aten.transpose.int"});
  if (is_among(operation.name, kTrivial)) return 3;
  return operation.operands.empty() ? 2 : 1;
}

int noise_level_of(const ModuleTree& tree) {
  const auto has_type = [](const Module& each) { return !each.type.empty(); };
  int level = std::ranges::any_of(tree.modules, has_type) ? 1 : 0;
  for (const Operation& operation : tree.operations)
    level = std::max(level, noise_level_of(operation));
  return level;
}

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
      parts.push_back(concat(count, ' ', code(after_last(name, "."))));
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
