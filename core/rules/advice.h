#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "rules/evidence.h"
#include "rules/rule.h"

namespace tlview {

struct Remedy {
  TL_OBJECT(Remedy, "One thing to do about a finding.");
  TL_FIELD(Text, text);
  TL_FIELD(TextOrNull, code, "Python, with the names from the user's program.");
  TL_FIELD(Effect, effect);
  TL_FIELD(CodePlace, placement,
           "`line`: the code replaces the line at `user_place`. `start`: it goes after the "
           "program's imports. `by_hand`: the text says where. For the others it says so too, and "
           "`tlview fix` can do it.");
  TL_FIELD(Omitted<Text>, diff,
           "The edit as lines that begin with `-` or `+`, where the log has enough of the source. "
           "It has not been tried on the program.");
};

// What the first rule that matches some evidence makes of it.
struct Advice {
  const Rule* rule = nullptr;
  Severity severity = Severity::kWarning;
  std::vector<Remedy> remedies;  // best first
  std::string matched;           // the `detail` that the rule knew, from that line on
  bool knows_words = false;  // it has such a condition, though a redacted copy may lack the words

  bool is(RuleRole role) const { return rule != nullptr && rule->role == role; }
  std::string_view rule_id() const { return rule != nullptr ? rule->id : ""; }
  std::string next_step() const { return remedies.empty() ? "" : remedies.front().text; }
};

// Every subject has a last rule that asks for nothing more.
Advice advise(const Evidence& evidence);
inline Advice advise(std::string_view subject, Evidence::Clues clues = {}) {
  return advise(Evidence(subject, clues));
}

// What a rule makes of evidence, whether or not it matches.
Advice apply(const Rule& rule, const Evidence& evidence);

// Something that a rule went by. Together they are evidence that gets the same advice from it.
struct Ground {
  Clue clue = Clue::kSubject;
  std::string text;
  bool is_pattern = false;  // of the rule's own, which a value fitted; else a value that it quotes
  std::string captured;     // for the pattern's {name}
};
constexpr std::string_view kCapture = "{name}";

std::vector<Ground> grounds_of(const Rule& rule, const Evidence& evidence);

// For a rule's page, with `<source>` where a finding has the user's own name.
Remedy unfilled(const RemedyForm& form);

}  // namespace tlview
