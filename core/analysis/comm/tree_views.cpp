#include "analysis/comm/tree_views.h"

#include <algorithm>

#include "base/text.h"

namespace tlview {
namespace {

bool starts_open(const Dump& dump, uint32_t module, const OutlineOptions& options) {
  const auto& [all, own] = dump.counts[module];
  const bool is_model = dump.tree.modules[module].depth < 2;
  return options.is_all_open || !options.filter.empty() || is_model || all.total() > own.total();
}

// A match brings its ancestors with it.
std::vector<bool> find_kept(const Dump& dump, const OutlineOptions& options) {
  const std::string filter = lower_case(options.filter);
  const std::vector<std::string_view> words = split(filter, " ");
  std::vector<bool> kept(dump.tree.modules.size());
  for (size_t index = kept.size(); index-- > 0;) {
    const Module& module = dump.tree.modules[index];
    const std::string text = filter.empty() ? "" : lower_case(concat(module.fqn, ' ', module.type));
    kept[index] =
        kept[index] ||
        ((options.collective.empty() || dump.counts[index].all.total(options.collective) != 0) &&
         std::ranges::all_of(words, [&](std::string_view word) { return contains(text, word); }));
    if (kept[index] && module.parent != kNoIndex) kept[module.parent] = true;
  }
  return kept;
}

struct Outliner {
  const Dump& dump;
  const OutlineOptions& options;
  std::vector<bool> kept = find_kept(dump, options);
  std::map<const Layers::Fold*, bool> folded;
  std::vector<OutlineRow> rows;

  void add(uint32_t module) {
    if (!kept[module]) return;
    const Layers::Fold* fold = dump.layers.fold_of(module);
    const bool is_folded = fold != nullptr && is_shown_folded(*fold);
    if (is_folded && fold->members.front() != module) return;
    const std::vector<uint32_t>& children = dump.tree.modules[module].children;
    const bool has_children =
        std::ranges::any_of(children, [&](uint32_t child) { return kept[child]; });
    const bool is_open =
        has_children && starts_open(dump, module, options) != options.toggled.contains(module);
    rows.push_back({module, is_folded, has_children, is_open});
    if (!is_open) return;
    for (const uint32_t child : children) add(child);
  }

  // A search may pick some of the layers.
  bool is_shown_folded(const Layers::Fold& fold) {
    const auto [entry, is_new] = folded.try_emplace(&fold);
    if (is_new) {
      entry->second =
          !options.is_all_unfolded && !options.unfolded.contains(fold.members.front()) &&
          std::ranges::all_of(fold.members, [&](uint32_t member) { return kept[member]; });
    }
    return entry->second;
  }
};

struct IcicleBuilder {
  const Dump& dump;
  std::optional<ModulePass> pass;
  std::string_view collective;
  std::vector<IcicleCell> cells;

  uint64_t weight_of(uint32_t module) const {
    const PassCounts& counts = dump.counts[module].all;
    return pass ? counts.in(*pass, collective) : counts.total(collective);
  }

  // With its descendants, unless it is narrower than `narrowest`.
  void add(uint32_t module, uint32_t depth, uint64_t start, uint64_t narrowest) {
    cells.push_back({dump.tree.modules[module].fqn, local_name(dump.tree, module), depth, start,
                     weight_of(module), 1, dump.layers.oddities().contains(module)});
    if (cells.back().weight < narrowest) return;
    bool is_merging = false;
    for (const uint32_t child : dump.tree.modules[module].children) {
      const uint64_t weight = weight_of(child);
      if (weight == 0) continue;
      if (is_merging && weight < narrowest) {
        cells.back().weight += weight;
        ++cells.back().merged;
      } else {
        add(child, depth + 1, start, narrowest);
      }
      start += weight;
      is_merging = weight < narrowest;
    }
  }
};

}  // namespace

void OutlineOptions::reveal(const Dump& dump, uint32_t module) {
  for (uint32_t at = module; at != kNoIndex; at = dump.tree.modules[at].parent) {
    const Layers::Fold* fold = dump.layers.fold_of(at);
    if (fold != nullptr && fold->members.front() != at) unfolded.insert(fold->members.front());
    if (at == module) continue;
    if (starts_open(dump, at, *this)) {
      toggled.erase(at);
    } else {
      toggled.insert(at);
    }
  }
}

std::vector<OutlineRow> outline(const Dump& dump, const OutlineOptions& options) {
  Outliner outliner{dump, options};
  outliner.add(0);
  return std::move(outliner.rows);
}

std::vector<IcicleCell> icicle(const Dump& dump, uint32_t root, std::optional<ModulePass> pass,
                               std::string_view collective) {
  constexpr uint64_t kMaxCellsAcross = 400;
  IcicleBuilder builder{dump, pass, collective};
  const uint64_t weight = builder.weight_of(root);
  if (weight != 0) builder.add(root, 0, 0, weight / kMaxCellsAcross);
  return std::move(builder.cells);
}

}  // namespace tlview
