#include "guide/near_match.h"

#include <algorithm>
#include <numeric>

#include "base/text.h"
#include "guide/options.h"

namespace tlview::guide {
namespace {

// Counts insertions, deletions, replacements, and swaps of neighbours.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), size_t{0});
  std::vector<size_t> above = row;
  std::vector<size_t> two_above = row;
  for (size_t i = 1; i <= a.size(); ++i) {
    two_above.swap(above);
    above.swap(row);
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

size_t common_prefix(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

}  // namespace

std::string_view nearest_option(std::string_view typed) {
  constexpr size_t kLongestTyped = 64;
  constexpr size_t kShortestFragment = 3;
  constexpr size_t kLargestSlip = 2;
  constexpr size_t kShortestStem = 7;
  if (typed.size() > kLongestTyped) return {};
  const std::string word = replace_all(lower_case(typed), "-", "_");

  std::string_view nearest;
  size_t least = std::max<size_t>(word.size() / 3, 1) + 1;
  std::string_view related;  // for `breaks`, `dist_ddp` or `recompilations`
  for (const Option& option : all_options()) {
    if (!option.is_current()) continue;
    const std::string_view name = option.name();
    if (const size_t distance = edit_distance(word, name); distance < least) {
      least = distance;
      nearest = name;
    }
    const bool is_related = (word.size() >= kShortestFragment && contains(name, word)) ||
                            word.ends_with(concat('_', name)) ||
                            common_prefix(word, name) >= std::max(kShortestStem, name.size() - 2);
    if (is_related && related.empty()) related = name;
  }
  const bool is_slip = !nearest.empty() && least <= kLargestSlip;
  return is_slip || related.empty() ? nearest : related;
}

}  // namespace tlview::guide
