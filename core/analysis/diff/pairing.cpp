#include "analysis/diff/pairing.h"

#include <map>

namespace tlview {

void Pairing::pair_by(const std::function<std::string(Side, size_t)>& key_of) {
  std::multimap<std::string, size_t> waiting;
  for (size_t i = 0; i < is_taken_.size(); ++i) {
    if (!is_taken_[i]) waiting.emplace(key_of(Side::kWas, i), i);
  }
  waiting.erase("");
  for (size_t j = 0; j < partners_.size() && !waiting.empty(); ++j) {
    if (partners_[j]) continue;
    const std::string key = key_of(Side::kNow, j);
    const auto first = waiting.lower_bound(key);
    if (first == waiting.end() || first->first != key) continue;
    partners_[j] = first->second;
    is_taken_[first->second] = true;
    waiting.erase(first);
  }
}

}  // namespace tlview
