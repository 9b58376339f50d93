#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/fields.h"

namespace tlview {

// What a rule can ask about a problem, or quote in a remedy. docs/internals/writing-rules.md
// describes each.
enum class Clue : uint8_t {
  kSubject,
  kReason,
  kDetail,
  kTrait,
  // Of the calls around it.
  kCallers,
  kInside,
  kStack,
  kLibrary,
  kLibraryCode,
  kFunction,
  kCompiled,
  // Of the user's line.
  kCode,
  kTarget,
  kCondition,
  kOpposite,
  kChoice,
  kExpression,
  kLead,
  kTail,
  kCallee,
  kArgument,
  kKeyword,
  kAsTensor,
  // Of a value that changed.
  kKind,
  kSource,
  kWas,
  kNow,
  kDimension,
  kTied,
  kDynamicSources,
  kMarks,
  // Others.
  kName,
  kNumber,
  kRemark,
};

constexpr auto names_of(Clue) {
  return std::array{
      "subject",  "reason",          "detail",     "trait",    "callers", "inside", "stack",
      "library",  "library_code",    "function",   "compiled", "code",    "target", "condition",
      "opposite", "choice",          "expression", "lead",     "tail",    "callee", "argument",
      "keyword",  "as_tensor",       "kind",       "source",   "was",     "now",    "dimension",
      "tied",     "dynamic_sources", "marks",      "name",     "number",  "remark"};
}
static_assert(name_of(Clue::kRemark) == "remark");

// All that is known of one problem. A clue has any number of values, of which none is empty.
class Evidence {
 public:
  using Clues = std::initializer_list<std::pair<Clue, std::string_view>>;

  explicit Evidence(std::string_view subject, Clues clues = {}) {
    add(Clue::kSubject, subject);
    add(clues);
  }

  void add(Clue clue, std::string_view value) {
    if (!value.empty()) values_[static_cast<size_t>(clue)].emplace_back(value);
  }
  void add(Clues clues) {
    for (const auto& [clue, value] : clues) add(clue, value);
  }
  void add_trait(std::string_view trait, bool holds = true) {
    if (holds) add(Clue::kTrait, trait);
  }

  const std::vector<std::string>& operator[](Clue clue) const {
    return values_[static_cast<size_t>(clue)];
  }

  std::string_view torch_version;  // empty where the log does not say, as up to 2.9

 private:
  std::array<std::vector<std::string>, names_of(Clue()).size()> values_;
};

}  // namespace tlview
