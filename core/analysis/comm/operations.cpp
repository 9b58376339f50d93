#include "analysis/comm/operations.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"

namespace tlview {

CollectiveKind kind_of_collective(std::string_view name) {
  const std::string words = replace_all(name, "_", "");
  if (contains(words, "allgather")) return CollectiveKind::kAllGather;
  if (contains(words, "allreduce")) return CollectiveKind::kAllReduce;
  if (contains(words, "reducescatter")) return CollectiveKind::kReduceScatter;
  return contains(words, "alltoall") ? CollectiveKind::kAllToAll : CollectiveKind::kOther;
}

std::string_view short_collective_name(std::string_view name) { return after_last(name, "."); }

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

}  // namespace tlview
