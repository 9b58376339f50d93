#include "store/records.h"

#include <algorithm>
#include <unordered_map>

#include "base/text.h"
#include "store/log.h"
#include "store/record_kinds.h"

namespace tlview {
namespace {

void require_kept(const Process& process, Patterns patterns) {
  if (process.facts != nullptr && !std::ranges::all_of(patterns, is_kept_by_digest))
    refuse_digest(*process.records.digested);
}

bool matches_any(Patterns patterns, const RecordType& type) {
  return std::ranges::any_of(patterns, [&](std::string_view pattern) {
    return matches(pattern, type.name) || matches(pattern, type.kind);
  });
}

}  // namespace

const Record& Records::left_out() const {
  static constexpr RecordType kNoType;
  static constexpr Record kNoRecord = {&kNoType};
  whole();
  return kNoRecord;
}

std::vector<uint32_t> find_records(const Process& process, Patterns patterns) {
  require_kept(process, patterns);
  const auto& by_type = process.worked_out.once([&] {
    std::unordered_map<const RecordType*, std::vector<uint32_t>> indexes;
    uint32_t index = 0;
    for (const Record& record : process.records.part()) indexes[record.type].push_back(index++);
    return indexes;
  });
  std::vector<uint32_t> found;
  for (const auto& [type, indexes] : by_type) {
    if (matches_any(patterns, *type)) found.insert(found.end(), indexes.begin(), indexes.end());
  }
  std::ranges::sort(found);
  return found;
}

std::vector<uint32_t> find_records(const Compile& compile, Patterns patterns) {
  require_kept(*compile.process, patterns);
  std::vector<uint32_t> found;
  for (const uint32_t index : compile.records.part()) {
    if (matches_any(patterns, *compile.process->records[index].type)) found.push_back(index);
  }
  return found;
}

}  // namespace tlview
