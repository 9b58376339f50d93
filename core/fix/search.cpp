#include "fix/search.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::fix {
namespace {

constexpr size_t kLongestChain = 4;

// Moving the boundary leaves some work outside by design.
uint64_t least_of(uint64_t work, CodePlace placement) {
  const bool moves_boundary = placement == CodePlace::kModel || placement == CodePlace::kLoopBody;
  return moves_boundary ? (work + 1) / 2 : (work * 2 + 2) / 3;
}

// The finding went and the results stayed, so another remedy may make a gain of it.
bool is_sound(TrialOutcome outcome) {
  return outcome == TrialOutcome::kWorse || outcome == TrialOutcome::kNoGain ||
         outcome == TrialOutcome::kLessCompiled;
}

bool breaks_in(const Texts& lines, const Execution& execution) {
  return std::ranges::any_of(execution.targets, [&](const api::Finding& each) {
    return each.kind == "graph_break" && each.user_place &&
           is_among(trim(each.user_place->code), lines);
  });
}

class Searcher {
 public:
  explicit Searcher(Workbench& workbench) : workbench_(workbench) {}

  Result<Search> run() {
    TL_TRY(search_.first, workbench_.run(""));
    search_.best = reference_ = search_.first;
    work_ = reference_.measures.work;
    TL_TRY(const bool is_worth_trying, choose_reference());
    for (bool has_gained = is_worth_trying; has_gained;) {
      TL_TRY(has_gained, improve(Execution(search_.best), nullptr, 0));
      if (has_gained) continue;
      is_retrying_ = true;
      TL_TRY(has_gained, improve(Execution(search_.best), nullptr, 0));
      is_retrying_ = false;
    }
    if (!search_.best.measures.succeeded) give_up();
    if (!limit_.empty()) search_.notes.push_back(limit_ + " Other remedies are untried.");
    return std::move(search_);
  }

 private:
  // A run that failed has results only up to there. The compiler's absence may give the rest.
  Result<bool> choose_reference() {
    if (search_.first.is_healthy()) return false;
    if (search_.first.measures.succeeded) return true;
    if (!may_run()) return false;
    TL_TRY(Execution eager, workbench_.run_eagerly());
    if (!eager.measures.succeeded) {
      search_.notes.push_back("The program fails with the compiler off too. " + eager.error);
      return false;
    }
    TL_TRY(const Comparison so_far, workbench_.compare(eager, search_.first, nullptr));
    if (so_far.outcome == Agreement::kDifferent) {
      search_.notes.emplace_back(
          "Results are compared only as far as the first run got, since they differ with the "
          "compiler off.");
    } else {
      reference_ = std::move(eager);
      is_reference_eager_ = true;
      search_.notes.emplace_back("Results are compared with those of a run with the compiler off.");
    }
    return true;
  }

  bool may_run() {
    limit_ = workbench_.spent_limit();
    return limit_.empty();
  }

  // What a trial has uncovered; and in the last resort, what shares a function with its finding,
  // since one break can keep the cure of another from showing.
  bool may_complete(const Execution& trial, const api::Finding& cured,
                    const api::Finding& next) const {
    const api::Place& here = cured.user_place;
    const api::Place& there = next.user_place;
    return count_alike(trial, next) > count_alike(search_.best, next) ||
           (is_retrying_ && here && there && here->file == there->file &&
            here->function == there->function);
  }

  // `from` is the best run; or at `depth` further on, one without `cured` that is no gain yet.
  // NOLINTNEXTLINE(misc-no-recursion): no deeper than kLongestChain
  Result<bool> improve(const Execution& from, const api::Finding* cured, size_t depth) {
    for (const api::Finding& finding : from.targets) {
      if (cured != nullptr && !may_complete(from, *cured, finding)) continue;
      for (const Remedy& remedy : finding.remedies) {
        if (!search_.is_repeatable || !limit_.empty()) return false;
        if (remedy.placement == CodePlace::kByHand) continue;
        TL_TRY(const bool has_gained, attempt(from, finding, remedy, depth));
        if (has_gained) return true;
      }
    }
    return false;
  }

  // NOLINTNEXTLINE(misc-no-recursion)
  Result<bool> attempt(const Execution& from, const api::Finding& finding, const Remedy& remedy,
                       size_t depth) {
    const std::string key = concat(identity_of(finding), count_alike(from, finding), remedy.code,
                                   name_of(remedy.placement), depth > 0 ? from.draft : "");
    const auto earlier = attempts_.find(key);
    if (earlier != attempts_.end() && !(is_retrying_ && is_sound(earlier->second))) return false;
    TL_TRY(const Edit edit, workbench_.edit(from, finding, remedy));
    if (!edit.unfit.empty()) {
      if (depth == 0 && is_retrying_)
        search_.untried.push_back({finding.id, remedy.placement, edit.unfit});
      return false;
    }
    const bool is_new = !executions_.contains(edit.fingerprint);
    if (is_new) {
      if (!may_run()) return false;
      TL_TRY(executions_[edit.fingerprint], workbench_.run(edit.draft));
    }
    Execution& trial = executions_.at(edit.fingerprint);
    Texts notes = edit.notes;
    TL_TRY(Verdict verdict, judge(from, trial, finding, remedy, notes));
    if (verdict.is_kept() && search_.best.measures.succeeded && breaks_in(edit.written, trial))
      verdict = {TrialOutcome::kWorse, "The new code breaks the graph itself."};
    attempts_[key] = verdict.outcome;
    if (is_new || verdict.is_kept()) {
      api::Place place = finding.user_place;
      if (place) place->line = edit.line;
      trials_[edit.fingerprint] = search_.trials.size();
      workbench_.announce(search_.trials.emplace_back(
          Trial{finding.rule, verdict.outcome, verdict.reason, place, remedy, notes}));
    }
    if (verdict.is_kept()) {
      keep(trial);
      return true;
    }
    if (!is_sound(verdict.outcome) || depth + 1 == kLongestChain ||
        !followed_.emplace(edit.fingerprint, is_retrying_).second)
      return false;
    TL_TRY(const bool has_gained, improve(trial, &finding, depth + 1));
    if (has_gained) {
      Trial& first = search_.trials[trials_.at(edit.fingerprint)];
      first.outcome = TrialOutcome::kKept;
      first.reason = "It is a gain together with a later remedy.";
    }
    return has_gained;
  }

  Result<Verdict> judge(const Execution& from, Execution& trial, const api::Finding& finding,
                        const Remedy& remedy, Texts& notes) {
    const Execution& best = search_.best;
    if (trial.is_timed_out) return Verdict{TrialOutcome::kTimedOut, "The run took too long."};
    if (!trial.measures.succeeded && from.measures.succeeded)
      return Verdict{TrialOutcome::kFailed, "The program fails. " + trial.error};
    if (count_alike(trial, finding) >= count_alike(from, finding))
      return Verdict{TrialOutcome::kFindingRemains, "The finding is still there."};
    TL_TRY(const Comparison comparison, compare(trial));
    append(notes, comparison.notes);
    if (comparison.outcome == Agreement::kDifferent)
      return Verdict{TrialOutcome::kResultsDiffer, sentence(comparison.reason)};
    // One that fails before its first result is only a step towards one that does not.
    if (comparison.outcome == Agreement::kNotComparable && trial.measures.succeeded) {
      search_.is_repeatable = false;
      return Verdict{TrialOutcome::kNotComparable, sentence(comparison.reason)};
    }

    const uint64_t least = std::min(best.measures.work, least_of(work_, remedy.placement));
    Verdict verdict = weigh(best, trial, least);
    if (verdict.outcome == TrialOutcome::kSlower && may_run()) {  // the machine may have been busy
      TL_TRY(const Execution again, workbench_.run(trial.draft));
      trial.measures.step_seconds =
          std::min(trial.measures.step_seconds, again.measures.step_seconds);
      verdict = weigh(best, trial, least);
    }
    return verdict;
  }

  // The program is run again as it is only once a difference needs explaining.
  Result<Comparison> compare(const Execution& trial) {
    TL_TRY(const Comparison plain,
           workbench_.compare(reference_, trial, repeat_ ? &*repeat_ : nullptr));
    if (plain.outcome != Agreement::kDifferent || repeat_ || !may_run()) return plain;
    TL_TRY(repeat_,
           is_reference_eager_ ? workbench_.run_eagerly() : workbench_.run(reference_.draft));
    return workbench_.compare(reference_, trial, &*repeat_);
  }

  void keep(const Execution& trial) {
    ++gains_;
    search_.untried.clear();
    if (trial.measures.succeeded && !search_.best.measures.succeeded) work_ = trial.measures.work;
    if (trial.measures.succeeded && !reference_.measures.succeeded) {
      reference_ = trial;
      repeat_.reset();
    }
    search_.best = trial;
  }

  void give_up() {
    search_.best = search_.first;
    if (gains_ != 0) search_.untried.clear();
    for (Trial& trial : search_.trials) {
      if (trial.outcome != TrialOutcome::kKept) continue;
      trial.outcome = TrialOutcome::kFailed;
      trial.reason = "The finding goes, but the program still fails.";
    }
  }

  Workbench& workbench_;
  Search search_;
  Execution reference_;  // whose results are the right ones
  bool is_reference_eager_ = false;
  std::optional<Execution> repeat_;
  uint64_t work_ = 0;                                // of the first run that got to the end
  std::map<std::string, Execution> executions_;      // by the draft's fingerprint
  std::map<std::string, size_t> trials_;             // likewise
  std::set<std::pair<std::string, bool>> followed_;  // likewise, with `is_retrying_`
  std::map<std::string, TrialOutcome> attempts_;
  size_t gains_ = 0;
  bool is_retrying_ = false;
  std::string limit_;
};

}  // namespace

Result<Search> search(Workbench& workbench) { return Searcher(workbench).run(); }

}  // namespace tlview::fix
