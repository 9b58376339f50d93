#pragma once

#include <string>
#include <vector>

#include "analysis/common/analyses.h"
#include "analysis/common/finding.h"
#include "analysis/common/outcome.h"

namespace tlview {

// A compile that did not produce code that runs: it failed, hit the limit, was skipped or never
// finished.
struct Incident {
  const Compile* compile = nullptr;
  Outcome outcome = Outcome::kFailed;
  std::string id;
  std::string summary;
  std::string next_step;
  Frame place;
  std::optional<double> seconds;
  std::vector<std::string> phases;  // that an unfinished compile was in, outermost first
  Target related;                   // the graph break or the recompiles behind it
};

// What takes reading the log again.
struct IncidentEvidence {
  Frame place;  // with its source line, or a better one than the metrics give
  Stack user_stack;
  Stack compiler_stack;
  const Record* traceback = nullptr;
  const Record* repro = nullptr;
};

// Worst first.
std::vector<Incident> find_incidents(Analyses& analyses);
IncidentEvidence read_evidence(const Incident& incident, Analyses& analyses);

Finding to_finding(const Incident& incident, Analyses& analyses);
// One for each function and way of failing.
std::vector<Finding> incident_findings(Analyses& analyses);

}  // namespace tlview
