#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "base/fields.h"
#include "base/result.h"
#include "rules/evidence.h"

namespace tlview {

enum class Severity : uint8_t { kError, kWarning, kInfo };

constexpr auto names_of(Severity) { return std::array{"error", "warning", "info"}; }

enum class Effect : uint8_t { kSafe, kChangesBehaviour, kExperimental };

constexpr auto names_of(Effect) { return std::array{"safe", "changes_behaviour", "experimental"}; }

// It follows a remedy's label.
constexpr std::string_view caveat_of(Effect effect) {
  return std::array{"", " (changes behaviour)", " (experimental)"}[static_cast<size_t>(effect)];
}

// Where a remedy's code goes. docs/internals/writing-rules.md says what `tlview fix` does for each.
enum class CodePlace : uint8_t {
  kByHand,
  kLine,
  kStart,
  kDeleted,
  kCheck,
  kBranch,
  kDeferred,
  kOwnFunction,
  kFunction,
  kOutside,
  kLoopBody,
  kOption,
  kModel,
  kWrapped,
  kValue,
};

constexpr auto names_of(CodePlace) {
  return std::array{"by_hand",   "line",     "start",        "deleted",  "check",
                    "branch",    "deferred", "own_function", "function", "outside",
                    "loop_body", "option",   "model",        "wrapped",  "value"};
}
static_assert(name_of(CodePlace::kValue) == "value");

// What a rule says of its findings, beyond their severity.
enum class RuleRole : uint8_t {
  kCause,
  kNeeded,     // nothing can be fixed, so it fails no check
  kBoundary,   // the cause is at no one line, so it is one finding however many lines show it
  kSecondary,  // where there is a graph break before it, it follows from that
  kEcho,       // it only reports another error, and follows from that if the log has it
};

constexpr auto names_of(RuleRole) {
  return std::array{"cause", "needed", "boundary", "secondary", "echo"};
}

// It holds if a value of the clue matches one of the patterns, in which a star is any text and
// `{name}` a name for remedies to quote.
struct Condition {
  Clue clue = Clue::kSubject;
  bool is_negated = false;
  std::vector<std::string_view> patterns;
};

using Conditions = std::vector<Condition>;

// A remedy as a rule has it, with clues in braces. It is offered if the evidence has them all.
struct RemedyForm {
  Conditions conditions;
  std::string_view since;  // the first release of PyTorch in which it works
  std::string_view as;     // another rule, whose remedy with this placement gives the rest
  std::string_view text;
  std::string_view code;
  Effect effect = Effect::kSafe;
  CodePlace placement = CodePlace::kByHand;
};

// One kind of problem. Its strings point into its file, whose form docs/internals/writing-rules.md
// gives.
struct Rule {
  std::string_view id;
  std::string_view title;
  std::string_view cause;
  Severity severity = Severity::kWarning;
  RuleRole role = RuleRole::kCause;
  std::vector<Conditions> matches;   // any one of them
  std::vector<Conditions> harmless;  // under which it is only `info`
  std::vector<RemedyForm> remedies;  // best first
  std::string_view example;          // a diff of a whole program, from before to after the remedy
  std::string_view unproved;         // why there is no example

  static Result<Rule> parse(std::string_view id, std::string_view text);
};

// A piece of a remedy's text or code: words, and then perhaps `{clue}` or the optional `{clue?}`.
struct FormPiece {
  std::string_view words;
  std::optional<Clue> clue;
  bool is_optional = false;
};

// Braces around anything but the name of a clue are words.
std::vector<FormPiece> split_form(std::string_view form);

}  // namespace tlview
