#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"
#include "messages/break_message.h"

namespace tlview {

// Every graph break at one line for one reason.
struct BreakSite {
  struct Occurrence {
    const Compile* compile = nullptr;
    const Record* record = nullptr;  // null if known only from the compile's metrics
  };

  // What `place` is. Before PyTorch 2.6 a break is logged without one.
  enum class Precision : uint8_t { kLogged, kResumeLine, kFunctionStart };

  std::string id;
  Frame place;
  Precision precision = Precision::kLogged;
  Explanation explanation;
  Stack user_stack;
  std::vector<Occurrence> occurrences;
  std::vector<const Compile*> resumed;
  // Tracing that was thrown away, plus compiling the frames that exist only because of the break.
  // No time is charged to two sites.
  std::optional<double> seconds;

  std::vector<const Compile*> compiles() const;
  // Those that run eagerly because Dynamo could not resume.
  std::vector<const Compile*> skipped() const;
  // The innermost frame of the user's own, if the break itself is in other code.
  Frame user_frame() const;
};

// Costliest first.
std::vector<BreakSite> find_breaks(const Processes& processes);

// PyTorch's first hint, unless it only says to report the break or how hard it is.
std::string next_step_for(const Explanation& explanation);

Finding to_finding(const BreakSite& site);

// What the log cannot tell about its breaks.
std::vector<std::string> notes_on(const std::vector<BreakSite>& sites);

std::vector<Finding> break_findings(Analyses& analyses);

}  // namespace tlview
