#include "analysis/diff/text_diff.h"

#include <algorithm>
#include <unordered_map>

namespace tlview {
namespace {

using Match = std::pair<uint32_t, uint32_t>;

// A search costs the square of this. A gap with more edits is taken in several searches.
constexpr int kMaxEdits = 512;

struct Stretch {
  std::span<const uint32_t> was;
  std::span<const uint32_t> now;
  Match start;
};

// The longest run of once-only lines that is in the same order on both sides.
std::vector<Match> find_anchors(std::span<const uint32_t> was, std::span<const uint32_t> now) {
  struct Seen {
    uint32_t in_was = 0;
    uint32_t in_now = 0;
    uint32_t position = 0;
  };
  std::unordered_map<uint32_t, Seen> seen;
  for (const uint32_t line : was) ++seen[line].in_was;
  for (uint32_t j = 0; j < now.size(); ++j) {
    ++seen[now[j]].in_now;
    seen[now[j]].position = j;
  }
  std::vector<Match> unique;
  std::vector<uint32_t> previous;
  std::vector<uint32_t> ends;  // of the best run of each length
  for (uint32_t i = 0; i < was.size(); ++i) {
    const Seen& line = seen[was[i]];
    if (line.in_was != 1 || line.in_now != 1) continue;
    const auto end = std::ranges::lower_bound(ends, line.position, {},
                                              [&](uint32_t each) { return unique[each].second; });
    previous.push_back(end == ends.begin() ? 0 : *(end - 1));
    (end == ends.end() ? ends.emplace_back() : *end) = static_cast<uint32_t>(unique.size());
    unique.emplace_back(i, line.position);
  }
  std::vector<Match> anchors(ends.size());
  uint32_t at = ends.empty() ? 0 : ends.back();
  for (size_t i = anchors.size(); i-- > 0; at = previous[at]) anchors[i] = unique[at];
  return anchors;
}

// Myers' greedy search. reach_[d][k] is how far into `was` a path of d edits, k of them removals,
// gets; or -1 if it would leave the gap.
class EditSearch {
 public:
  explicit EditSearch(const Stretch& gap) : gap_(gap) {}

  // Adds the matches on the path that gets furthest, and returns where it ends.
  Match run(std::vector<Match>& matches) {
    int best = 0;
    for (int d = 0;; ++d) {
      std::vector<int>& row = reach_.emplace_back(d + 1, -1);
      int furthest = -1;
      for (int k = 0; k <= d; ++k) {
        const int x = row[k] = slide(entry(d, k).first, d, k);
        if (x >= 0 && x + y_of(x, d, k) > furthest)
          std::tie(furthest, best) = std::pair(x + y_of(x, d, k), k);
      }
      if (furthest == std::ssize(gap_.was) + std::ssize(gap_.now) || d == kMaxEdits) break;
    }
    return trace_back(best, matches);
  }

 private:
  static int y_of(int x, int d, int k) { return x - k + (d - k); }

  // Where the last edit leaves the path, and the removals before that edit.
  std::pair<int, int> entry(int d, int k) const {
    if (d == 0) return {0, 0};
    const std::vector<int>& row = reach_[d - 1];
    const bool can_remove = k > 0 && row[k - 1] >= 0 && row[k - 1] < std::ssize(gap_.was);
    const bool can_add = k < d && row[k] >= 0 && y_of(row[k], d, k) <= std::ssize(gap_.now);
    if (can_remove && (!can_add || row[k - 1] >= row[k])) return {row[k - 1] + 1, k - 1};
    return {can_add ? row[k] : -1, k};
  }

  int slide(int x, int d, int k) const {
    while (x >= 0 && x < std::ssize(gap_.was) && y_of(x, d, k) < std::ssize(gap_.now) &&
           gap_.was[x] == gap_.now[y_of(x, d, k)]) {
      ++x;
    }
    return x;
  }

  Match trace_back(int k, std::vector<Match>& matches) const {
    const auto first = std::ssize(matches);
    const int last = static_cast<int>(reach_.size()) - 1;
    const Match end(reach_[last][k], y_of(reach_[last][k], last, k));
    for (int d = last; d >= 0; --d) {
      const auto [from, removals] = entry(d, k);
      for (int x = reach_[d][k]; x-- > from;) {
        matches.emplace_back(gap_.start.first + x, gap_.start.second + y_of(x, d, k));
      }
      k = removals;
    }
    std::reverse(matches.begin() + first, matches.end());
    return end;
  }

  const Stretch& gap_;
  std::vector<std::vector<int>> reach_;
};

void fill_gap(Stretch gap, std::vector<Match>& matches) {
  while (!gap.was.empty() && !gap.now.empty()) {
    const auto [x, y] = EditSearch(gap).run(matches);
    gap = {gap.was.subspan(x), gap.now.subspan(y), {gap.start.first + x, gap.start.second + y}};
  }
}

}  // namespace

std::vector<Match> common_lines(std::span<const uint32_t> was, std::span<const uint32_t> now) {
  std::vector<Match> matches;
  Match start;
  const auto fill_up_to = [&](size_t i, size_t j) {
    fill_gap({was.first(i).subspan(start.first), now.first(j).subspan(start.second), start},
             matches);
  };
  for (const Match& anchor : find_anchors(was, now)) {
    fill_up_to(anchor.first, anchor.second);
    matches.push_back(anchor);
    start = {anchor.first + 1, anchor.second + 1};
  }
  fill_up_to(was.size(), now.size());
  return matches;
}

}  // namespace tlview
