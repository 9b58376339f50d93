#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/advice.h"
#include "store/log.h"

namespace tlview {

// Where the evidence is: a view of the page, and what to select in it.
struct Target {
  std::string_view view;
  std::string item;
  const Compile* compile = nullptr;
};

// One thing that is wrong, as a sentence, a place and advice. Backticks enclose code.
struct Finding {
  std::string id;
  std::string caused_by;  // the id of its root cause; empty if it is one
  std::string_view kind;
  Severity severity = Severity::kWarning;
  std::string message;
  Frame place;
  Frame user_place;  // the nearest line that the user can edit
  Advice advice;
  std::vector<Remedy> own_remedies;    // of a consequence, whose advice is its root's
  std::optional<double> seconds;       // of compiling
  std::optional<double> step_seconds;  // spent on it in each step, by a profile
  size_t count = 1;
  std::vector<const Compile*> compiles;
  Target target;

  bool is_root() const { return caused_by.empty(); }
  const Frame& leading_place() const { return user_place ? user_place : place; }
};

// Those to show first: all but the ones whose root is in the list too. It takes the API's as well.
template <typename AnyFinding>
std::vector<const AnyFinding*> without_consequences(const std::vector<AnyFinding>& findings) {
  std::set<std::string_view> ids;
  for (const AnyFinding& finding : findings) ids.insert(finding.id);
  std::vector<const AnyFinding*> leading;
  for (const AnyFinding& finding : findings) {
    if (!ids.contains(finding.caused_by)) leading.push_back(&finding);
  }
  return leading;
}

// Adds up times of which any may be unknown.
inline void add_seconds(std::optional<double>& total, std::optional<double> seconds) {
  if (seconds) total = total.value_or(0) + *seconds;
}

// For compiles that come in order: leaves out null, and one that was just added.
inline void append_once(std::vector<const Compile*>& compiles, const Compile* compile) {
  if (compile != nullptr && (compiles.empty() || compiles.back() != compile))
    compiles.push_back(compile);
}

// A short name for an item that links can use: it depends on nothing but `identity`.
std::string item_id(std::string_view identity);

// The nearest of the user's lines among a compile's callers; empty if the log has none.
inline Frame caller_of(const Compile& compile) {
  return compile.stack != nullptr ? nearest_user_frame(*compile.stack) : Frame();
}
// The same, if it makes the call itself. PyTorch leaves the last two callers off a stack.
Frame direct_caller_of(const Compile& compile);

// Adds frames as "transformers/trainer.py:train", for rules to know libraries by.
void add_frames(Clue clue, std::span<const Frame> frames, Evidence& evidence);

// "scipy" or "PyTorch", for a file that is not the user's.
std::string_view package_of(std::string_view file);

// Each id once, in the order given.
std::vector<std::string> distinct_ids(const std::vector<const Compile*>& compiles);

}  // namespace tlview
