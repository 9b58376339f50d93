#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tlview {

enum class Side : uint8_t { kWas, kNow };

// Pairs the items of two lists in rounds, from the strictest key to the loosest.
class Pairing {
 public:
  Pairing(size_t was_count, size_t now_count) : is_taken_(was_count), partners_(now_count) {}

  // Pairs, in order, those still single whose keys are equal. An empty key sits the round out.
  void pair_by(const std::function<std::string(Side, size_t)>& key_of) {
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

  std::optional<size_t> partner_of_now(size_t index) const { return partners_[index]; }
  bool is_single(Side side, size_t index) const {
    return side == Side::kWas ? !is_taken_[index] : !partners_[index];
  }

 private:
  std::vector<bool> is_taken_;
  std::vector<std::optional<size_t>> partners_;
};

// The short paths of the source files that a run mentions.
using FileNames = std::set<std::string, std::less<>>;

// A file that only one run has may have been renamed, so all such files are alike.
inline std::string_view shared_name(std::string_view file, const FileNames& was,
                                    const FileNames& now) {
  return was.contains(file) && now.contains(file) ? file : "";
}

}  // namespace tlview
