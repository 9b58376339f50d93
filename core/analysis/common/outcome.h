#pragma once

#include <array>
#include <string_view>

#include "base/fields.h"
#include "store/log.h"

namespace tlview {

enum class Outcome : uint8_t {
  kOk,
  kBreak,       // compiled up to a graph break
  kEmpty,       // nothing to compile
  kSkipped,     // a break that Dynamo could not resume from
  kLimit,       // refused by the recompile limit
  kFailed,      // raised an error
  kUnfinished,  // the log ends during it
  kNoMetrics,   // ended without the record that says how
};

constexpr auto names_of(Outcome) {
  return std::array{"ok",    "break",  "empty",      "skipped",
                    "limit", "failed", "unfinished", "no_metrics"};
}

Outcome outcome_of(const Compile& compile);
// One sentence.
std::string_view describe(Outcome outcome);

// Whether Dynamo restarted because of a graph break, which is not its only reason to.
bool is_break_restart(std::string_view restart_reason);

// The compile's steps that had not ended when the log did, outermost first.
std::vector<std::string_view> open_steps(const Compile& compile);

}  // namespace tlview
