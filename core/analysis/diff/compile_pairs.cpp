#include "analysis/diff/compile_pairs.h"

#include <array>

#include "analysis/common/finding.h"
#include "analysis/diff/normalise.h"
#include "base/ranges.h"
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

FileNames files_of(const std::vector<const Compile*>& compiles) {
  FileNames files;
  for (const Compile* compile : compiles) files.emplace(short_path(compile->function.file));
  return files;
}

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

}  // namespace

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

}  // namespace tlview
