#include "analysis/diff/compile_pairs.h"

#include <algorithm>
#include <array>

#include "analysis/common/finding.h"
#include "analysis/diff/normalise.h"
#include "analysis/diff/text_diff.h"
#include "base/ranges.h"
#include "base/string_map.h"
#include "base/text.h"
#include "store/record_kinds.h"

namespace tlview {
namespace {

struct CompileTraits {
  std::string function;
  std::string source;  // a hash of the lines that were traced
  std::string inputs;
  uint32_t line = 0;
};

std::string traced_source(const Compile& compile) {
  const Record* graph = compile.find_record(kinds::kOutputGraph);
  const std::string text = graph != nullptr ? compile.process->payload(*graph) : "";
  std::string source;
  for (std::string_view rest = text; !rest.empty();) source += after(take_line(rest), ", code: ");
  return item_id(source);
}

std::string inputs_of(const Compile& compile) {
  std::string inputs;
  for (const TensorInput& input : compile.process->reader->inputs(compile)) {
    inputs += concat(input.source, input.dtype, '[', join(input.size, ","), ']',
                     input.requires_grad ? "g" : "");
  }
  return item_id(normalised(inputs));
}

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

FileNames files_of(const std::vector<const Compile*>& compiles) {
  FileNames files;
  for (const Compile* compile : compiles) files.emplace(short_path(compile->function.file));
  return files;
}

std::vector<CompilePair> pair_compiles(const std::vector<const Compile*>& was,
                                       const std::vector<const Compile*>& now) {
  const std::array files = {files_of(was), files_of(now)};
  const auto has_ranks = [](const std::vector<const Compile*>& compiles) {
    return !compiles.empty() && compiles.front()->process->rank != compiles.back()->process->rank;
  };
  const bool by_rank = has_ranks(was) && has_ranks(now);
  const auto traits_of = [&](const std::vector<const Compile*>& compiles) {
    return map_each(compiles, [&](const Compile* compile) {
      const FunctionName name = FunctionName::parse(compile->function.function);
      return CompileTraits{
          concat(by_rank ? compile->process->rank.value_or(0) : 0, ' ',
                 shared_name(short_path(compile->function.file), files[0], files[1]), ' ',
                 name.written, name.resumed_at != 0 ? " resumed\n" : "\n"),
          traced_source(*compile), inputs_of(*compile), compile->function.line};
    });
  };
  const std::array traits = {traits_of(was), traits_of(now)};

  Pairing pairing(was.size(), now.size());
  const auto pair_by = [&](const std::function<std::string(const CompileTraits&)>& rest) {
    pairing.pair_by([&](Side side, size_t index) {
      const CompileTraits& each = traits[static_cast<size_t>(side)][index];
      return each.function + rest(each);
    });
  };
  pair_by([](auto& each) { return each.source + each.inputs; });
  pair_by([](auto& each) { return each.source; });
  pair_by([](auto& each) { return each.inputs; });
  pair_by([](auto& each) { return concat(each.line); });
  pair_by([](auto&) { return std::string(); });

  std::vector<CompilePair> pairs(now.size());
  for (size_t i = 0; i < now.size(); ++i) {
    const std::optional<size_t> partner = pairing.partner_of_now(i);
    pairs[i] = {partner ? was[*partner] : nullptr, now[i]};
  }
  for (size_t i = 0; i < was.size(); ++i) {
    if (pairing.is_single(Side::kWas, i)) pairs.push_back({was[i]});
  }
  return pairs;
}

bool StagePair::differs() const { return was && now && artifacts_differ(*was, *now); }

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
