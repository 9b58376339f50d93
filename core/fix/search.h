#pragma once

#include <string>
#include <vector>

#include "fix/verdict.h"
#include "fix/workbench.h"

namespace tlview::fix {

struct Trial {
  TL_OBJECT(Trial, "One remedy, applied and run.");
  TL_FIELD(Text, rule);
  TL_FIELD(TrialOutcome, outcome);
  TL_FIELD(Text, reason);
  TL_FIELD(api::Place, place, "In the file as it was before any edit.");
  TL_FIELD(Remedy, remedy);
  TL_FIELD(Texts, notes, "What the edit changes besides.");
};

struct Untried {
  TL_OBJECT(Untried, "A remedy that could not be applied by machine to a finding that is left.");
  TL_FIELD(Text, finding, "Its `id`.");
  TL_FIELD(CodePlace, placement);
  TL_FIELD(Text, reason);
};

struct Search {
  Execution first;
  Execution best;  // `first`, unless a trial was kept
  std::vector<Trial> trials;
  std::vector<Untried> untried;
  bool is_repeatable = true;
  Texts notes;
};

// Tries the remedies of each finding in turn, and goes on from each one that is kept. One that
// only uncovers the next problem is kept if the two together are a gain.
Result<Search> search(Workbench& workbench);

}  // namespace tlview::fix
