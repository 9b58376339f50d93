#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/summary.h"
#include "base/fields.h"

namespace tlview::fix {

struct Measures {
  TL_OBJECT(Measures, "Of one run of the program, over all its processes.");
  TL_FIELD(uint64_t, compiles);
  TL_FIELD(uint64_t, graph_breaks);
  TL_FIELD(uint64_t, recompiles);
  TL_FIELD(uint64_t, eager_frames, "Those that Dynamo skipped or gave up.");
  TL_FIELD(uint64_t, work,
           "The operations that ran in graphs. A matrix product counts ten, an optimizer's none.");
  TL_FIELD(std::optional<Seconds>, compile_seconds);
  TL_FIELD(std::optional<Seconds>, step_seconds, "Null unless three steps compiled nothing.");
  TL_FIELD(bool, succeeded);
};

// One execution of the command, with a draft laid over its files.
struct Execution {
  std::string name;
  std::string draft;  // empty for the files as they are
  Measures measures;
  bool is_timed_out = false;
  std::string error;  // its last words, if it failed
  std::vector<api::Finding> findings;
  // Those that a remedy may be tried on, the roots first and the optional ones last.
  std::vector<api::Finding> targets;

  // Such a program is left alone, whatever is optional.
  bool is_healthy() const;
};

// `summary` was asked for `own_remedies`.
void take_diagnosis(Execution& execution, api::Summary summary);

}  // namespace tlview::fix
