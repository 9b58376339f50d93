#pragma once

#include <string>
#include <vector>

#include "fix/search.h"

namespace tlview::fix {

struct Fix {
  TL_OBJECT(Fix, "What came of trying the remedies on a program.");
  TL_FIELD(Text, verdict, "One sentence.");
  TL_FIELD(Measures, before);
  TL_FIELD(Measures, after, "With the patch. Without one, it is `before`.");
  TL_FIELD(std::vector<Trial>, trials, "In the order in which they ran.");
  TL_FIELD(Text, patch, "A unified diff, with paths from the current directory. It may be empty.");
  TL_FIELD(bool, written, "The patch was applied to the files.");
  TL_FIELD(bool, repeatable, "False if results could not be compared. No remedy is then kept.");
  TL_FIELD(Texts, changes, "What the patch changes in the program's behaviour.");
  TL_FIELD(std::vector<api::Finding>, findings,
           "What is left, with the lines of the patched files.");
  TL_FIELD(std::vector<Untried>, untried);
  TL_FIELD(Texts, notes);
};

Fix report(Search search, std::string patch);

}  // namespace tlview::fix
