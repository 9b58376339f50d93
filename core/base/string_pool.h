#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <unordered_set>

namespace tlview {

// Keeps one copy of each string. The views it hands out last as long as the pool.
class StringPool {
 public:
  std::string_view intern(std::string_view text) {
    if (text.empty()) return {};
    if (const auto found = index_.find(text); found != index_.end()) return *found;
    return *index_.insert(strings_.emplace_back(text)).first;
  }

 private:
  std::deque<std::string> strings_;
  std::unordered_set<std::string_view> index_;
};

}  // namespace tlview
