#include "analysis/summary/roots.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/breaks/calls.h"
#include "analysis/failures/failures.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

std::string line_key(const Frame& frame) { return concat(frame.file, ':', frame.line); }

class RootLinker {
 public:
  RootLinker(std::vector<Finding>& findings, Analyses& analyses)
      : findings_(findings), analyses_(analyses), breaks_(analyses.get<find_break_calls>()) {
    for (Finding& finding : findings) {
      by_id_.emplace(finding.id, &finding);
      if (finding.kind == "graph_break") alike_.emplace(likeness_of(finding), &finding);
    }
    for (const BreakCall& call : breaks_.calls) {
      if (call.is_traced) breaks_by_line_.emplace(line_key(call.user_frame), &call);
    }
    for (Finding& finding : findings) {
      for (const Compile* compile :
           finding.kind == "recompile" ? finding.compiles : std::vector<const Compile*>())
        recompiles_.emplace(compile, &finding);
    }
  }

  void link_all() {
    link_recompiles();
    for_each_of("skipped_frame", &RootLinker::link_skip);
    for_each_of("recompile_limit", &RootLinker::link_limit);
    for_each_of("failure", &RootLinker::link_failure);
    for_each_of("rank_divergence", &RootLinker::link_divergence);
    for_each_of("specialization", &RootLinker::link_specialisation);
    link_echoes();
    for (Finding& finding : findings_) {
      if (finding.step_seconds && !finding.is_root()) link_measured(finding);
    }
    for (Finding& finding : findings_) {
      if (finding.advice.is(RuleRole::kBoundary)) link_to_like(finding);
    }
    for (Finding& finding : findings_) {
      if (!finding.is_root()) settle(finding, *root_of(&finding));
    }
  }

 private:
  void for_each_of(std::string_view kind, void (RootLinker::*link_one)(Finding&)) {
    for (Finding& finding : findings_) {
      if (finding.kind == kind && !finding.compiles.empty()) (this->*link_one)(finding);
    }
  }

  Finding* root_of(Finding* finding) const {
    while (finding != nullptr && !finding->is_root()) finding = by_id_.at(finding->caused_by);
    return finding;
  }
  Finding* root_of(const BreakCall* call) const {
    return call != nullptr ? root_of(by_id_.at(call->id)) : nullptr;
  }

  // What needs fixing is never hidden under what does not.
  bool link(Finding& effect, Finding* cause) const {
    Finding* root = root_of(cause);
    if (root == nullptr || root == &effect || !effect.is_root() ||
        (root->severity == Severity::kInfo && effect.severity != Severity::kInfo))
      return false;
    effect.caused_by = root->id;
    return true;
  }

  Finding* break_on_line_of(const Finding& finding) const {
    const auto found = breaks_by_line_.find(line_key(finding.user_place));
    return found == breaks_by_line_.end() ? nullptr : root_of(found->second);
  }

  Finding* recompile_of(const Compile* compile) const {
    const auto found = recompiles_.find(compile);
    return found == recompiles_.end() ? nullptr : found->second;
  }

  // In log order, so that of several that are alike the first is the root.
  void link_recompiles() {
    std::map<size_t, const CauseGroup*> groups;
    for (const CauseGroup& group : analyses_.get<group_by_cause>())
      groups.emplace(group.recompiles.front(), &group);
    std::vector<const CauseGroup*> earlier;
    for (const auto& [first, group] : groups) {
      Finding& finding = *by_id_.at(group->id);
      link_recompile(finding);
      const auto same = std::ranges::find_if(earlier, [&cause = *group](const CauseGroup* each) {
        return each->advice.rule == cause.advice.rule && each->cause.is_same_change(cause.cause);
      });
      if (same != earlier.end()) link(finding, by_id_.at((*same)->id));
      if (finding.is_root() && group->cause.guard.kind == Guard::Kind::kSize)
        earlier.push_back(group);
    }
  }

  void link_recompile(Finding& finding) {
    if (finding.advice.is(RuleRole::kSecondary) &&
        (link(finding, break_on_line_of(finding)) ||
         link(finding, root_of(breaks_.maker_of(finding.compiles.front())))))
      return;
    // A number that is only there to be printed goes with the print.
    if (Finding* same_line = break_on_line_of(finding); same_line != nullptr &&
                                                        same_line->advice.rule_id() == "logging" &&
                                                        link(finding, same_line))
      return;
    link_to_like(finding);
  }

  // One line may have two causes of a kind, but then they have remedies of their own.
  static std::string likeness_of(const Finding& finding) {
    if (finding.advice.is(RuleRole::kBoundary)) return std::string(finding.advice.rule_id());
    return concat(line_key(finding.leading_place()), ' ', finding.advice.next_step());
  }

  void link_to_like(Finding& finding) {
    link(finding, alike_.try_emplace(likeness_of(finding), &finding).first->second);
  }

  void link_skip(Finding& finding) {
    Finding* cause = root_of(breaks_.ending(finding.compiles.front()));
    if (cause != nullptr) finding.severity = std::max(finding.severity, cause->severity);
    link(finding, cause);
  }

  void link_limit(Finding& limit) {
    const CauseGroup* group =
        find_by(analyses_.get<find_incidents>(), limit.id, &Incident::id)->main_cause;
    Finding* cause = group != nullptr ? root_of(by_id_.at(group->id)) : nullptr;
    if (cause != nullptr && cause->kind != "recompile") link(limit, cause);
    if (cause != nullptr && cause->kind == "recompile") link(*cause, &limit);
    // Compiles that are harmless in themselves have counted towards it too, and one was refused.
    std::set<Compile::FrameKey> frames;
    for (const Compile* compile : limit.compiles) frames.insert(compile->frame_key());
    for (Finding& other : findings_) {
      if (other.kind == "recompile" && frames.contains(other.compiles.front()->frame_key()) &&
          (other.severity == Severity::kInfo || is_among(other.compiles.front(), limit.compiles)))
        link(other, &limit);
    }
  }

  void link_failure(Finding& finding) {
    const Compile* compile = finding.compiles.front();
    const bool has_fallen_back = finding.severity != Severity::kError;
    if ((breaks_.maker_of(compile) != nullptr || has_fallen_back) &&
        link(finding, break_on_line_of(finding)))
      return;
    // An error of no known kind in a frame that a break made goes with that frame.
    if (finding.advice.is(RuleRole::kSecondary)) link(finding, root_of(breaks_.maker_of(compile)));
    if (!has_fallen_back) return;
    if (origin_of(compile->function.file) != Origin::kUser &&
        link(finding, root_of(breaks_.maker_of(compile))))
      return;
    link_to_like(finding);
  }

  // A break that only some ranks meet makes their frames differ, and shifts the ids of later ones.
  const BreakCall* break_of_some_ranks(const Compile& compile) const {
    const size_t compiling = compiling_among(analyses_.processes()).size();
    for (const BreakCall& call : breaks_.calls) {
      std::set<const Process*> processes;
      for (const Compile* each : call.compiles) processes.insert(each->process);
      if (processes.size() < compiling && call.compiles.front()->id.frame <= compile.id.frame)
        return &call;
    }
    return nullptr;
  }

  void link_divergence(Finding& finding) {
    const Compile* compile = finding.compiles.front();
    if (!link(finding, recompile_of(compile)))
      link(finding, root_of(break_of_some_ranks(*compile)));
  }

  void link_specialisation(Finding& finding) {
    const Compile* compile = finding.compiles.front();
    if (!link(finding, recompile_of(compile))) link(finding, root_of(breaks_.maker_of(compile)));
  }

  // A recompile that the log calls harmless is not, once it is seen to hold up a step.
  void link_measured(Finding& finding) {
    Finding* cause = by_id_.at(std::exchange(finding.caused_by, {}));
    if (!link(finding, cause) && cause->kind == "recompile") link(*cause, &finding);
  }

  // PyTorch logs some errors that it then gets round by a graph break.
  void link_echoes() {
    const auto first_root = [&](auto accept) -> Finding* {
      const auto found = std::ranges::find_if(findings_, [&](const Finding& each) {
        return !each.advice.is(RuleRole::kEcho) && accept(each);
      });
      return found == findings_.end() ? nullptr : root_of(&*found);
    };
    Finding* error = first_root([](const Finding& each) {
      return each.severity == Severity::kError && !each.advice.is(RuleRole::kSecondary) &&
             (each.kind == "failure" || each.kind == "error" || each.kind == "export_failed");
    });
    if (error == nullptr)
      error = first_root([](const Finding& each) { return each.severity == Severity::kError; });
    Finding* graph_break = first_root([](auto& each) { return each.kind == "graph_break"; });
    for (Finding& finding : findings_) {
      if (!finding.advice.is(RuleRole::kEcho)) continue;
      if (error == nullptr && finding.severity != Severity::kError) link(finding, graph_break);
      if (error == nullptr && finding.severity == Severity::kError) error = &finding;
      if (link(finding, error) && !error->user_place) error->user_place = finding.user_place;
    }
  }

  static void settle(Finding& effect, Finding& root) {
    effect.caused_by = root.id;
    if (effect.severity == Severity::kError && root.severity != Severity::kError) {
      root.message += effect.kind == "recompile_limit"
                          ? " It makes a function hit the recompile limit."
                      : effect.kind == "failure" ? " It makes a later compile fail."
                                                 : " It can hang the job.";
    }
    root.severity = std::min(root.severity, effect.severity);
    const Frame& place = root.leading_place();
    Remedy remedy = root.advice.remedies.front();
    effect.own_remedies = std::move(effect.advice.remedies);
    effect.advice.remedies = {
        {.text =
             concat("Deal with its cause",
                    place ? ", at " + code(concat(short_path(place.file), ':', place.line)) : "",
                    ". ", remedy.text),
         .code = remedy.code,
         .effect = remedy.effect}};
  }

  std::vector<Finding>& findings_;
  Analyses& analyses_;
  const BreakCalls& breaks_;
  std::map<std::string, Finding*> by_id_;
  std::map<std::string, const BreakCall*> breaks_by_line_;
  std::map<const Compile*, Finding*> recompiles_;
  std::map<std::string, Finding*> alike_;  // the first with each likeness
};

}  // namespace

void link_to_roots(std::vector<Finding>& findings, Analyses& analyses) {
  RootLinker(findings, analyses).link_all();
}

}  // namespace tlview
