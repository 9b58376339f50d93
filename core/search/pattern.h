#pragma once

#include <optional>

#include "search/automaton.h"
#include "search/literal.h"

namespace tlview::search {

struct PatternOptions {
  Syntax syntax = Syntax::kPlain;
  bool ignores_case = false;  // of ASCII letters
  bool whole_words = false;
  bool whole_lines = false;
};

// What to look for in lines, which have no newline.
class Pattern {
 public:
  // Each line of `alternatives` is one, as in grep.
  static Result<Pattern> compile(std::string_view alternatives, const PatternOptions& options);

  // In a text of many lines, a place in the first that may match, or kNotFound.
  size_t find_candidate(std::string_view text, size_t from) const {
    return required_.find(text, from);
  }
  bool is_in(std::string_view line);
  // Leftmost and longest, without overlaps. None is empty.
  std::vector<Match> matches_in(std::string_view line);

 private:
  Pattern(Literal required, std::optional<Automaton> automaton)
      : required_(std::move(required)), automaton_(std::move(automaton)) {}

  Literal required_;                    // every match has it
  std::optional<Automaton> automaton_;  // unless that is all there is to a match
};

}  // namespace tlview::search
