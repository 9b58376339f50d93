#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace tlview::search {

enum class Syntax : uint8_t { kPlain, kBasic, kExtended };

constexpr auto names_of(Syntax) { return std::array{"plain", "basic", "extended"}; }

using ByteSet = std::bitset<256>;

// What lies on one side of a place between two bytes.
enum class Side : uint8_t { kEdge, kWord, kOther };

// A set of places, told apart by their two sides.
struct Places {
  template <typename Test>
  static constexpr Places where(Test test) {
    Places places;
    for (const Side left : {Side::kEdge, Side::kWord, Side::kOther}) {
      for (const Side right : {Side::kEdge, Side::kWord, Side::kOther}) {
        if (test(left, right)) places.bits |= bit(left, right);
      }
    }
    return places;
  }
  static constexpr uint32_t bit(Side left, Side right) {
    return 1U << (3 * static_cast<uint32_t>(left) + static_cast<uint32_t>(right));
  }
  bool has(Side left, Side right) const { return (bits & bit(left, right)) != 0; }

  uint32_t bits = 0;
};

constexpr Places kLineStart = Places::where([](Side left, Side) { return left == Side::kEdge; });
constexpr Places kLineEnd = Places::where([](Side, Side right) { return right == Side::kEdge; });

// A regular expression over the bytes of one line.
struct Expression {
  enum class Kind : uint8_t { kSequence, kChoice, kRepeat, kByte, kAssertion };
  static constexpr uint32_t kUnbounded = UINT32_MAX;

  static Expression asserting(Places places) {
    return {.kind = Kind::kAssertion, .places = places};
  }

  Kind kind = Kind::kSequence;
  std::vector<Expression> parts;  // a repeat has one
  uint32_t least = 0;
  uint32_t most = 0;
  ByteSet bytes;
  Places places;
};

// docs/reference/searching.md has the syntax.
Result<Expression> parse_expression(std::string_view pattern, Syntax syntax, bool ignores_case);

}  // namespace tlview::search
