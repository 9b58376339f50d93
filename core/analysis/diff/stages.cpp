#include "analysis/diff/stages.h"

#include <algorithm>

#include "analysis/artifacts/kinds.h"
#include "analysis/diff/text_diff.h"
#include "base/string_map.h"
#include "base/text.h"
#include "store/record_kinds.h"

namespace tlview {
namespace {

// Not what only describes the run: keys, settings, messages, and the script that repeats a graph.
bool is_product(const RecordType& type) {
  const std::string_view language = kind_of(type).language;
  return (language == "python" || language == "cpp" || language == "guards") &&
         type.name != kinds::kRepro && !type.name.starts_with("aot_forward_graph_fw_") &&
         type.kind != "dump_file";
}

std::vector<Artifact> products_of(const Compile& compile) {
  std::vector<Artifact> products = list_artifacts(compile);
  std::erase_if(products, [](const Artifact& each) { return !is_product(*each.record->type); });
  // A backward graph is compiled later, and logged under the first attempt or under none.
  uint16_t traced = 0;
  for (const Artifact& each : products) traced = std::max(traced, each.record->attempt);
  std::erase_if(products, [&](const Artifact& each) {
    return each.record->attempt != traced && kind_of(*each.record->type).stage == Stage::kDynamo;
  });
  return products;
}

Stage stage_of(const StagePair& pair) {
  return kind_of(*(pair.was ? pair.was : pair.now)->record->type).stage;
}

// The forward and the backward graph go through the same stages.
std::vector<StagePair> with_distinct_names(std::vector<StagePair> pairs) {
  StringMap<size_t> uses;
  for (StagePair& pair : pairs) {
    if (const size_t use = ++uses[pair.name]; use > 1) pair.name += concat(" (", use, ')');
  }
  return pairs;
}

}  // namespace

bool StagePair::differs() const { return was && now && TextDiff(*was, *now, false).differs(); }

std::vector<StagePair> pair_stages(const Compile& was, const Compile& now) {
  std::vector<StagePair> pairs;
  for (Artifact& product : products_of(was)) {
    pairs.push_back({std::string(product.record->type->name), std::move(product)});
  }
  for (Artifact& product : products_of(now)) {
    const std::string_view name = product.record->type->name;
    const auto pair = std::ranges::find_if(
        pairs, [&](const StagePair& each) { return !each.now && each.name == name; });
    (pair != pairs.end() ? *pair : pairs.emplace_back(StagePair{std::string(name)})).now =
        std::move(product);
  }
  std::ranges::stable_sort(pairs, {}, stage_of);
  return with_distinct_names(std::move(pairs));
}

std::optional<StagePair> first_difference(const Compile& was, const Compile& now) {
  std::vector<StagePair> pairs = pair_stages(was, now);
  const auto first = std::ranges::find_if(pairs, &StagePair::differs);
  return first == pairs.end() ? std::nullopt : std::optional(std::move(*first));
}

std::vector<StagePair> pair_passes(const Compile& compile) {
  std::vector<StagePair> pairs;
  for (Artifact& product : products_of(compile)) {
    std::string_view name = product.record->type->name;
    if (consume(name, "before_")) {
      pairs.push_back({std::string(name), std::move(product)});
    } else if (consume(name, "after_") || consume(name, "inductor_")) {
      const auto open = std::ranges::find(pairs.rbegin(), pairs.rend(), name, &StagePair::name);
      if (open != pairs.rend() && !open->now) open->now = std::move(product);
    }
  }
  std::erase_if(pairs, [](const StagePair& pair) { return !pair.now; });
  return with_distinct_names(std::move(pairs));
}

}  // namespace tlview
