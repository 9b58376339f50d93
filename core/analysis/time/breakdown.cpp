#include "analysis/time/breakdown.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

class PhaseTimes {
 public:
  TimeShare& operator[](Phase phase) { return times_[static_cast<size_t>(phase)]; }

  TimeShare sum() const {
    TimeShare sum;
    for (const TimeShare& time : times_)
      sum = {sum.forward + time.forward, sum.backward + time.backward};
    return sum;
  }

  void add(const PhaseTimes& other, double factor = 1) {
    for (size_t i = 0; i < kPhaseCount; ++i) {
      times_[i].forward += other.times_[i].forward * factor;
      times_[i].backward += other.times_[i].backward * factor;
    }
  }

 private:
  std::array<TimeShare, kPhaseCount> times_{};
};

// For a compile with no spans. Each of the metrics' timers includes the next.
PhaseTimes phases_from_metrics(const Compile& compile) {
  PhaseTimes times;
  for (const Metrics& metrics : compile.metrics) {
    if (metrics.pass == Metrics::Pass::kRuntime) continue;
    const bool is_backward = metrics.pass == Metrics::Pass::kBackward;
    double inner = 0;
    for (const auto& [phase, seconds] :
         {std::pair(Phase::kCodeGeneration, metrics.codegen_seconds),
          std::pair(Phase::kLowering, metrics.inductor_seconds),
          std::pair(Phase::kBackend, metrics.backend_seconds),
          std::pair(is_backward ? Phase::kBackend : Phase::kTracing, metrics.seconds)}) {
      const double outer = std::max(inner, seconds.value_or(0));
      times[phase].add(outer - inner, is_backward);
      inner = outer;
    }
  }
  return times;
}

// Makes the phases add up to the compile's time: spans also cover PyTorch's logging of it.
PhaseTimes fit_to_compile(PhaseTimes measured, const Compile& compile) {
  measured[Phase::kOther] = {};
  const double total = compile.seconds().value_or(0);
  const double known = measured.sum().total();
  PhaseTimes fitted;
  fitted.add(measured, known > total ? total / known : 1);

  double backward = 0;
  for (const Metrics& metrics : compile.metrics) {
    if (metrics.pass == Metrics::Pass::kBackward) backward += metrics.seconds.value_or(0);
  }
  const double rest = std::max(0.0, total - known);
  const double backward_rest = std::clamp(backward - fitted.sum().backward, 0.0, rest);
  fitted[Phase::kOther] = {rest - backward_rest, backward_rest};
  return fitted;
}

class Accountant {
 public:
  void add(const Process& process) {
    const std::vector<SpanRole> roles = classify_spans(process.timeline);
    std::vector<PhaseTimes> by_compile(process.compiles.size());
    PhaseTimes outside;
    for (size_t i = 0; i < roles.size(); ++i) {
      const Span& span = process.timeline.spans()[i];
      const SpanRole& role = roles[i];
      (span.compile == kNoIndex ? outside : by_compile[span.compile])[role.phase].add(
          role.own_seconds, role.is_backward);
      if (span.compile == kNoIndex && !process.compiles.empty()) continue;
      TimeBreakdown::OfPass& pass = passes_[{span.name, role.phase}];
      pass.time.add(role.own_seconds, role.is_backward);
      ++pass.count;
    }
    spans_ += roles.size();

    for (const Compile& compile : process.compiles) {
      charge(&compile, fit_to_compile(compile.traced_seconds ? by_compile[compile.index]
                                                             : phases_from_metrics(compile),
                                      compile));
    }
    if (process.compiles.empty() && !roles.empty()) {
      charge(nullptr, outside);
    } else {
      uncounted_seconds_ += outside.sum().total();
    }
  }

  TimeBreakdown finish() {
    TimeBreakdown breakdown = {.time = phases_.sum(), .spans = spans_, .notes = notes()};
    for (auto& [key, function] : functions_) breakdown.functions.push_back(std::move(function));
    for (size_t i = 0; i < kPhaseCount; ++i) {
      const auto phase = static_cast<Phase>(i);
      if (phases_[phase].total() > 0) breakdown.phases.push_back({phases_[phase], phase});
    }
    for (const auto& [key, pass] : passes_)
      breakdown.passes.push_back({pass.time, key.first, key.second, pass.count});
    const auto cost = [](const auto& row) { return row.time.total(); };
    std::ranges::stable_sort(breakdown.functions, std::greater(), cost);
    std::ranges::stable_sort(breakdown.phases, std::greater(), cost);
    std::ranges::stable_sort(breakdown.passes, std::greater(), cost);
    return breakdown;
  }

 private:
  void charge(const Compile* compile, const PhaseTimes& times) {
    const Frame frame = compile != nullptr ? compile->function : Frame{};
    TimeBreakdown::OfFunction& function = functions_[{frame.file, frame.line, frame.function}];
    function.time.add(times.sum().forward, false);
    function.time.add(times.sum().backward, true);
    if (compile != nullptr) function.compiles.push_back(compile);
    phases_.add(times);
  }

  std::vector<std::string> notes() const {
    constexpr double kWorthMentioning = 0.01;
    if (spans_ == 0) {
      return {
          "This log has no timing events, which PyTorch writes from 2.5. Phases come from the "
          "metrics alone."};
    }
    if (uncounted_seconds_ < kWorthMentioning) return {};
    return {concat("Timed steps outside any compile took ", format_seconds(uncounted_seconds_),
                   ". They are in the timeline, and not in these totals.")};
  }

  PhaseTimes phases_;
  std::map<std::tuple<std::string_view, uint32_t, std::string_view>, TimeBreakdown::OfFunction>
      functions_;
  std::map<std::pair<std::string_view, Phase>, TimeBreakdown::OfPass> passes_;
  size_t spans_ = 0;
  double uncounted_seconds_ = 0;
};

}  // namespace

TimeBreakdown break_down_time(const Processes& processes) {
  Accountant accountant;
  for (const Process* process : processes) accountant.add(*process);
  return accountant.finish();
}

}  // namespace tlview
