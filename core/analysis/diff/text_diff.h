#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/artifacts/artifacts.h"
#include "base/text.h"

namespace tlview {

// Positions at which two sequences are equal, ascending in both. Lines that each side has once are
// matched first, which keeps the blocks of a graph together, and Myers' search fills the gaps.
std::vector<std::pair<uint32_t, uint32_t>> common_lines(std::span<const uint32_t> was,
                                                        std::span<const uint32_t> now);

// Two artifacts, line against line.
class TextDiff {
 public:
  struct Row {
    uint32_t was = 0;  // line numbers; 0 where that side has no line
    uint32_t now = 0;
    bool differs = false;
  };

  // Unless `is_raw`, the texts are normalised, and numbered names such as add_3 and buf7 are equal
  // to whatever they were consistently renumbered to. JSON gets a line for each value.
  TextDiff(const Artifact& was, const Artifact& now, bool is_raw);

  bool differs() const;
  std::vector<Row> rows() const;
  std::vector<std::string_view> was_lines() const { return split(was_, "\n"); }
  std::vector<std::string_view> now_lines() const { return split(now_, "\n"); }

 private:
  std::string was_;
  std::string now_;
  bool is_raw_;
};

// As TextDiff::differs, but quicker where they do not.
bool artifacts_differ(const Artifact& was, const Artifact& now);

}  // namespace tlview
