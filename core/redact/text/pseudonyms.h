#pragma once

#include <array>
#include <deque>
#include <string>

#include "base/string_map.h"
#include "redact/text/kinds.h"

namespace tlview::redact {

struct Replacement {
  Kind kind = Kind::kIdentifier;
  std::string original;
  std::string pseudonym;
};

// Numbers things in the order that they are met. Unlike a hash, a number cannot confirm a guess.
class Pseudonyms {
 public:
  // A text keeps the pseudonym that it got first, whatever it is later met as.
  const Replacement& of(Kind kind, std::string_view original);
  // Carries on from an earlier redaction.
  void adopt(Replacement replacement);
  // Never hands out `word`, if it is a pseudonym that the log already has.
  void reserve(std::string_view word);

  const std::deque<Replacement>& all() const { return replacements_; }

 private:
  std::deque<Replacement> replacements_;
  StringMap<const Replacement*> by_original_;
  std::array<uint64_t, kKindCount> last_numbers_{};
};

bool is_pseudonym(std::string_view text);

}  // namespace tlview::redact
