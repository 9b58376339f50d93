#include "analysis/runtime/findings.h"

#include <algorithm>
#include <map>

#include "analysis/common/coverage.h"
#include "analysis/common/kept_advice.h"
#include "analysis/common/outcome.h"
#include "analysis/recompiles/groups.h"
#include "analysis/runtime/charges.h"
#include "analysis/runtime/kernel_origins.h"
#include "analysis/runtime/operators.h"
#include "analysis/runtime/report.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

using Work = Account::Work;

// Shares of the time that the steps run for. docs/reference/run-time.md lists them.
constexpr double kDominantShare = 0.3;
constexpr double kOverheadShare = 0.1;
// The profiler adds some microseconds to each event, so that less than these is mostly its own.
constexpr double kLeastStepSeconds = 200e-6;
constexpr double kLeastUncompiledSeconds = 1e-3;
constexpr double kCostlyLookupSeconds = 100e-6;
constexpr uint64_t kManyCalls = 20;
constexpr uint64_t kManyRepeats = 8;

class RuntimeInspector {
 public:
  explicit RuntimeInspector(Analyses& analyses)
      : analyses_(analyses),
        run_(analyses.get<find_profiled_run>()),
        steps_(analyses.get<find_steps>()),
        division_(analyses.get<divide_steps>()) {}

  std::vector<Finding> inspect() {
    find_recompiles_in_steps();
    for (const KernelUse& kernel : analyses_.get<find_kernels>()) {
      if (kernel.kind != KernelKind::kEager && takes(kernel.seconds_in_steps, kDominantShare))
        describe_kernel(kernel);
    }
    find_overhead();
    if (division_.gpu) {
      find_stall(*division_.gpu);
      find_launch_gaps(*division_.gpu);
    }
    find_uncompiled_work();
    return std::move(findings_);
  }

 private:
  bool takes(double seconds, double share) const {
    return seconds >= share * division_.running_seconds() &&
           steps_.per_step(seconds) >= kLeastStepSeconds;
  }

  // "12 ms of each step (40%)"
  std::string time_of(double seconds) const {
    return concat(format_seconds(steps_.per_step(seconds)),
                  steps_.are_marked ? " of each step (" : " of the profile (",
                  format_share(seconds, division_.running_seconds()), ')');
  }

  Finding& add(std::string_view kind, const Account& account, double seconds, std::string message,
               const Evidence& evidence, std::string_view detail = {}) {
    const Compile* compile = account.compile;
    std::vector<ProblemName> names;
    if (compile != nullptr) names.push_back(ProblemName::of(*compile, kind, detail));
    Finding& finding =
        findings_.emplace_back(Finding{.id = item_id(concat(kind, account.id, detail)),
                                       .kind = kind,
                                       .message = std::move(message),
                                       .place = place_of(account, analyses_),
                                       .advice = advise(evidence, names, analyses_),
                                       .step_seconds = steps_.per_step(seconds),
                                       .target = {"runtime"}});
    finding.severity = finding.advice.severity;
    append_once(finding.compiles, compile);
    return finding;
  }

  Evidence evidence_of(std::string_view subject, Evidence::Clues clues = {}) const {
    Evidence evidence(subject, clues);
    evidence.torch_version = run_.process->torch_version;
    evidence.add_trait("on_gpu", division_.gpu.has_value());
    return evidence;
  }

  const CauseGroup* cause_of(const Compile* compile) const {
    for (const CauseGroup& group : analyses_.get<group_by_cause>()) {
      for (const size_t index : group.recompiles) {
        if (analyses_.get<find_recompiles>()[index].compile == compile) return &group;
      }
    }
    return nullptr;
  }

  // One finding for each cause.
  void find_recompiles_in_steps() {
    Grouped<std::pair<const CauseGroup*, std::string_view>, std::vector<const Cost*>> by_cause;
    for (const Cost& cost : division_.costs) {
      if (!is_steady_recompile(cost.account, analyses_)) continue;
      const CauseGroup* cause = cause_of(cost.account.compile);
      by_cause.of({cause, cause != nullptr ? "" : before_last(cost.account.id, "/")})
          .push_back(&cost);
    }
    for (const std::vector<const Cost*>& costs : by_cause.items) {
      const Account& first = costs.front()->account;
      const CauseGroup* cause = cause_of(first.compile);
      double seconds = 0;
      for (const Cost* cost : costs) seconds += cost->host_seconds;
      Finding& finding =
          add("steady_recompile", first, seconds,
              concat(title_of(first), " recompiled ", times(costs.size()),
                     " after warming up, which held up ",
                     steps_.are_marked ? "the steps" : "the program", " for ",
                     format_seconds(seconds), cause != nullptr ? ": " + describe(cause->cause) : "",
                     steps_.are_marked
                         ? concat(". The median step takes ",
                                  format_seconds(division_.typical_seconds), " otherwise.")
                         : "."),
              evidence_of("steady_recompile"));
      if (cause == nullptr) continue;
      finding.place = cause->place;
      finding.user_place = cause->user_place;
      finding.caused_by = cause->id;
    }
  }

  static std::string what_is(const KernelUse& kernel) {
    std::string name = code(kernel.op.empty() ? kernel.name : kernel.op);
    switch (kernel.kind) {
      case KernelKind::kUnnamed:
        return "The generated kernels";
      case KernelKind::kGenerated:
        return "The generated kernel " + name;
      case KernelKind::kFallback:
        return "The fallback to " + name;
      default:
        return name;
    }
  }

  void describe_kernel(KernelUse kernel) {
    const KernelOrigin origin = origin_of(kernel, analyses_);
    if (!origin.silent_op.empty()) {
      kernel.kind = KernelKind::kCustom;
      kernel.op = origin.silent_op;
    }
    const Account& account = kernel.account;
    const bool is_repeated = origin.repeats >= kManyRepeats;
    const bool is_fused = origin.ops.size() > 1 && origin.silent_op.empty();
    Evidence evidence = evidence_of(
        "hot_kernel", {{Clue::kKind, name_of(kernel.kind)}, {Clue::kFunction, origin.leading_op}});
    evidence.add_trait("repeats", is_repeated);
    evidence.add_trait("backward", account.work == Work::kBackward);
    const std::string message = concat(
        what_is(kernel),
        account.id.empty()                ? ""
        : account.work == Work::kBackward ? " in the backward pass of "
                                          : " in ",
        account.id.empty() ? "" : title_of(account),
        kernel.kind == KernelKind::kUnnamed ? " take " : " takes ",
        time_of(kernel.seconds_in_steps), '.',
        is_repeated ? concat(' ', code(origin.leading_op),
                             " is fused into a broadcast, which computes each of its values ",
                             times(origin.repeats), '.')
        : is_fused
            ? concat(" Of what is fused there, ", code(origin.leading_op), " should cost most.")
            : "",
        !origin.place || origin.is_certain ? ""
        : origin.silent_op.empty()
            ? " Other lines have that operator too."
            : " That includes the rest of the graph, as neither has an event.");
    const std::string detail = concat(findings_.size());
    Finding& finding =
        add("hot_kernel", account, kernel.seconds_in_steps, message, evidence, detail);
    if (account.compile == nullptr) return;
    finding.place =
        settle_place(origin.place ? origin.place : finding.place,
                     {ProblemName::of(*account.compile, "hot_kernel", detail)}, analyses_);
    if (!nearest_user_frame({finding.place}))
      finding.user_place = nearest_user_frame({account.compile->function});
  }

  // Of checking a frame's guards and getting to its graph.
  void find_overhead() {
    struct Overhead {
      Account account;
      double guards = 0;
      double calling = 0;
      uint64_t calls = 0;
    };
    Grouped<std::string_view, Overhead> frames;
    double guards = 0;
    double calling = 0;
    for (const Cost& cost : division_.costs) {
      const Account& account = cost.account;
      const bool is_guards = account.part == StepPart::kGuards;
      if (!is_guards && (account.part != StepPart::kGraphs || account.work != Work::kCalling))
        continue;
      Overhead& frame = frames.of(before_last(account.id, "/"), {account});
      (is_guards ? frame.guards : frame.calling) += cost.host_seconds - cost.waiting_seconds;
      (is_guards ? guards : calling) += cost.host_seconds - cost.waiting_seconds;
    }
    uint64_t calls = 0;
    for (const Region& region : analyses_.get<find_regions>()) {
      frames.of(before_last(region.id, "/")).calls += region.calls;
      calls += region.calls;
    }
    // The host's time is hidden while it is ahead of the GPU.
    if (calls == 0 || (division_.gpu && idle_share(*division_.gpu) < kOverheadShare)) return;
    const Overhead& guarded = *std::ranges::max_element(frames.items, {}, &Overhead::guards);
    const Overhead& called = *std::ranges::max_element(frames.items, {}, &Overhead::calls);
    const double each_check =
        guarded.guards / static_cast<double>(std::max<uint64_t>(guarded.calls, 1));
    if (takes(guarded.guards, kOverheadShare) && each_check >= kCostlyLookupSeconds) {
      add("guard_cost", guarded.account, guarded.guards,
          concat("Checking the guards of ", title_of(guarded.account), " takes ",
                 time_of(guarded.guards), ", at ", format_seconds(each_check), " a call."),
          evidence_of("guard_cost"));
    } else if (takes(guards + calling, kDominantShare) &&
               called.calls >= kManyCalls * steps_.all.size()) {
      Finding& finding = add(
          "call_overhead", called.account, guards + calling,
          concat("Entering compiled code takes ", time_of(guards + calling), ": ",
                 title_of(called.account), " is called ", times(called.calls / steps_.all.size()),
                 steps_.are_marked ? " a step" : "", ", and does little each time."),
          evidence_of("call_overhead"));
      const BreakCall* maker = analyses_.get<find_break_calls>().maker_of(called.account.compile);
      if (maker != nullptr) finding.caused_by = maker->id;
    }
  }

  void find_stall(const GpuUse& gpu) {
    const HostCalls& calls = analyses_.get<find_host_calls>();
    const Accounts& accounts = analyses_.get<find_accounts>();
    std::map<std::pair<uint32_t, uint32_t>, double> by_waiter;  // its account and its operator
    for (const auto& [call, seconds] : gpu.stalls)
      by_waiter[{accounts.of_call[call], calls[call].span.name}] += seconds;
    for (const auto& [waiter, seconds] : by_waiter) {
      if (!takes(seconds, kOverheadShare)) continue;
      const Account& account = accounts.all[waiter.first];
      const std::string_view op = run_.profile().names[waiter.second];
      Finding& finding = add(
          "sync_bound", account, seconds,
          concat(code(op), " waits for the GPU, which is then idle for ", time_of(seconds), '.'),
          evidence_of("sync_bound"), concat(findings_.size()));
      if (const BreakCall* call = break_behind(account, analyses_)) finding.caused_by = call->id;
    }
  }

  void find_launch_gaps(const GpuUse& gpu) {
    double explained = 0;
    for (const Cost& cost : division_.costs) {
      if (cost.account.compile != nullptr && cost.account.part != StepPart::kGraphs)
        explained += cost.host_seconds;
    }
    if (!takes(gpu.short_gap_seconds, kDominantShare) ||
        gpu.launches < kManyCalls * steps_.all.size() ||
        explained - division_.compiling_seconds > gpu.short_gap_seconds / 2)
      return;
    Evidence evidence = evidence_of("launch_bound");
    evidence.add_trait("replays", run_.has(EventRole::kReplay));
    const Cost& most = *std::ranges::max_element(division_.costs, {}, [](const Cost& cost) {
      return cost.account.part == StepPart::kGraphs ? cost.host_seconds : 0;
    });
    add("launch_bound", most.account, gpu.short_gap_seconds,
        concat("The GPU waits between launches for ", time_of(gpu.short_gap_seconds),
               ": the host makes ",
               count_of(gpu.launches / steps_.all.size(), "launch", "launches"),
               steps_.are_marked ? " a step" : "", ", and cannot keep up."),
        evidence);
  }

  // A function that Dynamo skipped as a whole leaves no event. Of several, it is the one whose
  // break is at an operator that ran.
  const Compile* likely_skipped(const std::vector<std::string_view>& ops) const {
    if (!run_.has_log || !run_.profile().python.empty()) return nullptr;
    const BreakCalls& breaks = analyses_.get<find_break_calls>();
    std::vector<const Compile*> skipped;
    for (const auto& [head, function] : analyses_.get<find_coverage>().functions) {
      if (head->process == run_.process && outcome_of(*head) == Outcome::kSkipped &&
          breaks.ending(head) != nullptr)
        skipped.push_back(head);
    }
    if (skipped.size() > 1) {
      std::erase_if(skipped, [&](const Compile* head) {
        return std::ranges::none_of(ops, [&](std::string_view op) {
          return contains(breaks.ending(head)->site->place.code, concat('.', plain_op(op), '('));
        });
      });
    }
    return skipped.size() == 1 ? skipped.front() : nullptr;
  }

  void find_uncompiled_work() {
    constexpr double kMostOfStep = 0.5;
    const auto is_outside = [](const Account& account) {
      return account.part == StepPart::kRest && account.work != Work::kUnlaunched;
    };
    const std::vector<Cost> outside =
        those_where(division_.costs, [&](auto& each) { return is_outside(each.account); });
    Cost sum;
    for (const Cost& cost : outside) {
      sum.host_seconds += cost.host_seconds - cost.waiting_seconds;
      sum.gpu_seconds += cost.gpu_seconds;
    }
    // The host's work costs nothing while the GPU is busy with a graph's.
    const double unhidden = division_.running_seconds() -
                            (division_.gpu ? division_.gpu->busy_seconds - sum.gpu_seconds : 0);
    const double seconds = std::min(sum.seconds(), unhidden);
    if (!takes(seconds, kMostOfStep) || steps_.per_step(seconds) < kLeastUncompiledSeconds ||
        (!run_.has_log && !run_.has(EventRole::kRegion)))
      return;
    std::vector<std::string_view> ops;
    for (const KernelUse& kernel : analyses_.get<find_kernels>()) {
      if (is_outside(kernel.account) && !kernel.op.empty() && !is_among(kernel.op, ops))
        ops.push_back(kernel.op);
    }
    const Cost& most = *std::ranges::max_element(outside, {}, &Cost::seconds);
    const bool is_own_code =
        most.account.work != Work::kOptimizer && most.account.work != Work::kLoading;
    const Compile* skipped = is_own_code ? likely_skipped(ops) : nullptr;
    constexpr std::array kWork = {"python",    "backward", "", "operators",
                                  "optimizer", "loading",  ""};
    Finding& finding = add(
        "uncompiled_work", {.compile = skipped}, seconds,
        concat("Work outside any compiled frame takes ", time_of(seconds), ", most of all ",
               describe_rest(most.account.work),
               most.account.work == Work::kOperators && !ops.empty()
                   ? " such as " + code(ops.front())
                   : "",
               '.',
               skipped != nullptr
                   ? concat(" It is probably ", title_of({.compile = skipped}),
                            ", which Dynamo skipped; a profile with `with_stack=True` would tell.")
                   : ""),
        evidence_of("uncompiled_work",
                    {{Clue::kKind, kWork[static_cast<size_t>(most.account.work)]}}));
    if (skipped != nullptr)
      finding.caused_by = analyses_.get<find_break_calls>().ending(skipped)->id;
  }

  Analyses& analyses_;
  const ProfiledRun& run_;
  const Steps& steps_;
  const Division& division_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> runtime_findings(Analyses& analyses) {
  return RuntimeInspector(analyses).inspect();
}

}  // namespace tlview
