#include "analysis/ranks/alignment.h"

#include <algorithm>
#include <list>

#include "base/string_map.h"
#include "base/text.h"

namespace tlview {
namespace {

bool names_every_function(const RankProfile& profile) {
  return std::ranges::all_of(profile.compiles, [](const RankProfile::OfCompile& each) {
    const Compile& compile = *each.compile;
    return !compile.id.frame ||
           (!compile.function.function.empty() && !compile.is_function_inferred);
  });
}

// Folders differ between nodes, and the numbers in the names of generated files between processes.
std::string function_identity(const Compile& compile) {
  const Frame& function = compile.function;
  return concat(without_digits(std::string(after_last(function.file, "/"))), ':', function.line,
                ':', compile.title(), ':', id_part(compile.id.autograd), ':',
                id_part(compile.id.number));
}

}  // namespace

std::string CompileRow::key() const { return first->key().substr(first->process->prefix.size()); }

std::vector<CompileRow> align_compiles(const std::vector<RankProfile>& profiles) {
  const bool is_by_function = std::ranges::all_of(profiles, names_every_function);
  std::list<CompileRow> rows;
  StringMap<std::list<CompileRow>::iterator> by_identity;
  for (size_t index = 0; index < profiles.size(); ++index) {
    StringMap<size_t> uses;
    auto next = rows.begin();
    for (const RankProfile::OfCompile& cell : profiles[index].compiles) {
      const Compile& compile = *cell.compile;
      const std::string name = is_by_function ? function_identity(compile) : compile.id.text();
      const auto [entry, is_new] = by_identity.try_emplace(concat(name, '#', uses[name]++));
      if (is_new) {
        entry->second = rows.insert(next, {{}, &compile});
        entry->second->cells.resize(profiles.size());
      }
      entry->second->cells[index] = &cell;
      next = std::next(entry->second);
    }
  }
  return {std::make_move_iterator(rows.begin()), std::make_move_iterator(rows.end())};
}

}  // namespace tlview
