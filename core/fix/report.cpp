#include "fix/report.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "rules/advice.h"

namespace tlview::fix {
namespace {

std::string verdict_on(const Search& search) {
  const auto kept = std::ranges::count(search.trials, TrialOutcome::kKept, &Trial::outcome);
  if (kept != 0) {
    return concat(count_of(kept, "remedy helps", "remedies help"), " and ",
                  kept == 1 ? "changes" : "change", " no result, of ", search.trials.size(),
                  " tried.");
  }
  if (!search.first.measures.succeeded)
    return "The program fails, and no remedy that tlview can apply mends that. " +
           search.first.error;
  if (!search.is_repeatable) {
    return "Results could not be compared, so nothing is changed: the program is not repeatable, "
           "even with its generators seeded.";
  }
  if (search.first.measures.compiles == 0) return "The program compiled nothing.";
  if (search.first.is_healthy()) return "Nothing is worth changing.";
  return search.trials.empty()
             ? "Nothing is changed: the remedies for what was found need a person."
             : "Nothing is worth changing: no remedy that was tried is a gain.";
}

}  // namespace

Fix report(Search search, std::string patch) {
  Fix fix = {.verdict = verdict_on(search),
             .before = search.first.measures,
             .after = search.best.measures,
             .trials = std::move(search.trials),
             .patch = std::move(patch),
             .repeatable = search.is_repeatable,
             .findings = std::move(search.best.findings),
             .untried = std::move(search.untried),
             .notes = std::move(search.notes)};
  for (const Trial& trial : fix.trials) {
    for (const std::string& note : trial.notes) {
      if (trial.outcome == TrialOutcome::kKept && !is_among(note, fix.changes))
        fix.changes.push_back(note);
    }
  }
  if (fix.before.compiles == 0 && fix.before.succeeded)
    append(fix.notes, write_each(advise("no_log").remedies, [](auto& each) { return each.text; }));
  return fix;
}

}  // namespace tlview::fix
