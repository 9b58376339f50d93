#pragma once

#include <vector>

#include "console/filter.h"

namespace tlview::console {

// Counted from 1, both ends included.
struct LineRange {
  uint64_t first = 0;
  uint64_t last = 0;

  bool operator==(const LineRange&) const = default;
};

// A fold is open if it would hide one of these lines, or if its message begins with one.
using Unfolded = std::vector<LineRange>;

struct Row {
  enum class Kind : uint8_t {
    kLine,
    kMore,     // stands for lines of a long message
    kRepeats,  // stands for, or heads, the repeats of the message before it
  };
  enum class Fold : uint8_t { kNone, kClosed, kOpen };

  Kind kind = Kind::kLine;
  Fold fold = Fold::kNone;  // of a line: whether it is the first of a long message
  uint32_t line = 0;        // in the block; the first that the row stands for
  uint32_t last = 0;        // where its fold ends
  uint32_t count = 0;       // the lines or repeats that it stands for
};

// In the order of the text.
std::vector<Row> rows_of(const Block& block, const Selection& selection, const Filter& filter,
                         const Unfolded& unfolded);

}  // namespace tlview::console
