#include "analysis/comm/differences.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/string_map.h"
#include "base/text.h"

namespace tlview {
namespace {

// Sharding with FSDP renames a model's class, and with it every module.
std::string_view comparable_name(std::string_view fqn) {
  if (fqn.size() > 4 && !fqn.starts_with("FSDP.")) consume(fqn, "FSDP");
  return fqn;
}

bool agree(const Dump& left, const Dump& right) {
  // Noise level 0 has no parameters, which is no difference.
  const bool lacks_placements = left.noise_level == 0 || right.noise_level == 0;
  return std::ranges::equal(
      left.tree.modules, right.tree.modules, [&](const Module& a, const Module& b) {
        return a.fqn == b.fqn && a.forward == b.forward && a.backward == b.backward &&
               (lacks_placements || a.parameters == b.parameters);
      });
}

void mark_differences(DumpComparison::Difference& row, const std::vector<Dumps>& columns) {
  const auto own = [&](size_t column, ModulePass pass) {
    return row.modules[column] == kNoIndex
               ? Collectives{}
               : columns[column].front()->counts[row.modules[column]].own[pass];
  };
  std::optional<size_t> first;
  for (size_t column = 0; column < columns.size(); ++column) {
    for (const ModulePass pass : {ModulePass::kForward, ModulePass::kBackward}) {
      row.in_collectives = row.in_collectives || own(column, pass) != own(0, pass);
    }
    const Dump& dump = *columns[column].front();
    if (row.modules[column] == kNoIndex || dump.noise_level == 0) continue;
    if (!first) first = column;
    row.in_placements = row.in_placements ||
                        dump.tree.modules[row.modules[column]].parameters !=
                            columns[*first].front()->tree.modules[row.modules[*first]].parameters;
  }
}

bool differ_alike(const DumpComparison::Difference& left, const DumpComparison::Difference& right,
                  const std::vector<Dumps>& columns) {
  for (size_t column = 0; column < columns.size(); ++column) {
    const Dump& dump = *columns[column].front();
    const uint32_t a = left.modules[column];
    const uint32_t b = right.modules[column];
    if (a == b) continue;
    if (a == kNoIndex || b == kNoIndex) return false;
    if (dump.tree.modules[a].parameters != dump.tree.modules[b].parameters) return false;
    for (const ModulePass pass : kModulePasses) {
      if (dump.counts[a].own[pass] != dump.counts[b].own[pass]) return false;
    }
  }
  return true;
}

}  // namespace

DumpComparison compare_dumps(Analyses& analyses) {
  const Dumps& dumps = analyses.get<find_dumps>();
  DumpComparison comparison;
  std::vector<Dumps>& columns = comparison.columns;
  for (const Dump* dump : dumps) {
    auto same = std::ranges::find_if(
        columns, [&](const Dumps& column) { return agree(*column.front(), *dump); });
    if (same == columns.end()) same = columns.emplace(same);
    same->push_back(dump);
  }
  std::ranges::stable_sort(columns, std::greater(), std::ranges::size);
  if (columns.size() < 2) return comparison;

  std::vector<DumpComparison::Difference>& rows = comparison.differences;
  StringMap<size_t> by_name;
  for (size_t column = 0; column < columns.size(); ++column) {
    const std::vector<Module>& modules = columns[column].front()->tree.modules;
    for (uint32_t index = 0; index < modules.size(); ++index) {
      const auto [entry, is_new] =
          by_name.try_emplace(std::string(comparable_name(modules[index].fqn)), rows.size());
      if (is_new)
        rows.push_back({std::string(modules[index].fqn), std::vector(columns.size(), kNoIndex)});
      rows[entry->second].modules[column] = index;
    }
  }
  for (DumpComparison::Difference& row : rows) mark_differences(row, columns);
  std::erase_if(rows, [](const DumpComparison::Difference& row) {
    return !row.in_collectives && !row.in_placements && !is_among(kNoIndex, row.modules);
  });
  return comparison;
}

std::vector<AlikeDifferences> group_differences(const DumpComparison& comparison) {
  std::vector<AlikeDifferences> groups;
  StringMap<std::vector<size_t>> by_pattern;
  for (const DumpComparison::Difference& row : comparison.differences) {
    std::vector<size_t>& candidates = by_pattern[pattern_of(row.name)];
    auto alike = std::ranges::find_if(candidates, [&](size_t group) {
      return differ_alike(*groups[group].front(), row, comparison.columns);
    });
    if (alike == candidates.end()) {
      alike = candidates.insert(alike, groups.size());
      groups.emplace_back();
    }
    groups[*alike].push_back(&row);
  }
  return groups;
}

}  // namespace tlview
