#include "analysis/common/finding.h"

#include <set>

#include "base/md5.h"

namespace tlview {

std::string item_id(std::string_view identity) {
  constexpr size_t kDigits = 10;
  return md5_hex(identity).substr(0, kDigits);
}

std::vector<std::string> distinct_ids(const std::vector<const Compile*>& compiles) {
  std::set<CompileId> seen;
  std::vector<std::string> ids;
  for (const Compile* compile : compiles) {
    if (compile->id && seen.insert(compile->id).second) ids.push_back(compile->id.text());
  }
  return ids;
}

}  // namespace tlview
