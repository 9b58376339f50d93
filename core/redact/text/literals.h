#pragma once

#include <bitset>
#include <string>
#include <unordered_map>
#include <vector>

#include "redact/text/kinds.h"

namespace tlview::redact {

// Texts to find wherever they occur, in any case, and also when escaped once or twice.
class Literals {
 public:
  struct Match {
    Kind kind = Kind::kCredential;
    std::string original;
    std::string spelling;  // in lower case
    bool even_inside_words = false;
  };

  void add(Kind kind, std::string_view original, bool even_inside_words = false);
  // The first place from `at` on where one may occur, or else the end.
  size_t next_start(std::string_view line, size_t at) const;
  // The longest that occurs at `at`, or null.
  const Match* match(std::string_view line, size_t at) const;

 private:
  void add_spelling(Match match);

  // By their first two bytes, longest first.
  std::unordered_map<uint16_t, std::vector<Match>> by_start_;
  std::bitset<65536> starts_;
  bool has_any_inside_words_ = false;
};

}  // namespace tlview::redact
