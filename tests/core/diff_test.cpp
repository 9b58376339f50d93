#include <random>

#include "analysis/diff/text_diff.h"
#include "support.h"

using namespace tlview;

TEST_CASE("common lines are equal and in order, and a few edits cost few of them") {
  std::mt19937 random(9);
  for (int round = 0; round < 200; ++round) {
    const uint32_t alphabet = round % 2 == 0 ? 3 : 1'000'000;
    std::vector<uint32_t> was(random() % 200);
    for (uint32_t& line : was) line = random() % alphabet;
    std::vector<uint32_t> now = was;
    const size_t edits = random() % 10;
    for (size_t edit = 0; edit < edits; ++edit) {
      const auto at = now.begin() + static_cast<ptrdiff_t>(random() % (now.size() + 1));
      if (at != now.end() && random() % 2 == 0) {
        now.erase(at);
      } else {
        now.insert(at, alphabet);
      }
    }

    const auto matches = common_lines(was, now);
    bool is_sound = true;
    for (size_t i = 0; i < matches.size(); ++i) {
      const auto [x, y] = matches[i];
      is_sound &= was.at(x) == now.at(y) &&
                  (i == 0 || (matches[i - 1].first < x && matches[i - 1].second < y));
    }
    CAPTURE(round);
    CHECK(is_sound);
    CHECK(matches.size() + edits >= was.size());
  }
}
