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
  std::unordered_map<const RecordType*, bool> is_wanted;
  std::vector<uint32_t> found;
  uint32_t index = 0;
  for (const Record& record : process.records.part()) {
    const auto [known, is_new] = is_wanted.try_emplace(record.type);
    if (is_new) known->second = matches_any(patterns, *record.type);
    if (known->second) found.push_back(index);
    ++index;
  }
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
