#include "analysis/comm/dump.h"

#include <algorithm>

#include "analysis/comm/collectives.h"
#include "base/ranges.h"
#include "base/text.h"

namespace tlview {

std::string pattern_of(std::string_view fqn) {
  std::vector<std::string_view> parts = split(fqn, ".");
  std::ranges::replace_if(
      parts, [](std::string_view part) { return parse_integer<uint32_t>(part).has_value(); }, "*");
  return join(parts, ".");
}

Dump::Dump(const Process& of_process)
    : process(of_process),
      tree(*process.modules),
      noise_level(noise_level_of(tree)),
      counts(count_collectives(tree)),
      layers(tree, counts) {
  for (uint32_t index = 0; index < tree.modules.size(); ++index)
    by_fqn_.emplace(tree.modules[index].fqn, index);
}

uint32_t Dump::find(std::string_view fqn) const {
  const auto found = by_fqn_.find(fqn);
  return found == by_fqn_.end() ? kNoIndex : found->second;
}

std::vector<Dump::Source> Dump::sources() const {
  Grouped<std::string, Source> sources;
  for (uint32_t index = 0; index < counts.size(); ++index) {
    if (counts[index].own.total() == 0) continue;
    const std::string pattern = pattern_of(tree.modules[index].fqn);
    Source& source = sources.of(concat(pattern, '\n', counts[index].own.describe()));
    source.pattern = source.modules.empty() ? tree.modules[index].fqn : pattern;
    source.modules.push_back(index);
    source.counts.add(counts[index].own);
  }
  std::ranges::stable_sort(sources.items, std::greater(),
                           [](const Source& source) { return source.counts.total(); });
  return std::move(sources.items);
}

Dumps find_dumps(Analyses& analyses) {
  auto& kept = analyses.shared<std::deque<Dump>>();
  Dumps dumps;
  for (const Process* process : analyses.processes()) {
    if (process->modules) dumps.push_back(&kept.emplace_back(*process));
  }
  return dumps;
}

}  // namespace tlview
