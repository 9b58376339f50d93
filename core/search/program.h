#pragma once

#include "search/expression.h"

namespace tlview::search {

// Thompson's automaton for an expression. It reads from right to left, because that way one pass
// finds the longest match from every place.
struct Program {
  using Index = uint16_t;

  struct Node {
    enum class Kind : uint8_t { kAccept, kFork, kByte, kAssertion };

    Kind kind = Kind::kAccept;
    Index next = 0;
    Index other = 0;  // a fork's second way
    Places places;
    ByteSet bytes;
  };

  static Result<Program> compile(const Expression& expression);

  std::vector<Node> nodes;
  Index start = 0;
};

}  // namespace tlview::search
