#include "importers/torch_logs/compile_tracker.h"

#include <algorithm>

namespace tlview::torch_logs {

Compile& CompileTracker::add() {
  Compile& compile = process_.compiles.emplace_back();
  compile.process = &process_;
  compile.index = static_cast<uint32_t>(steps_.size());
  steps_.push_back(Step::kAny);
  return compile;
}

Compile& CompileTracker::advance(Compile& compile, Step step) {
  steps_[compile.index] = std::max(steps_[compile.index], step);
  return compile;
}

void CompileTracker::give_id(Compile& compile, const CompileId& id) {
  compile.id = id;
  compile.generation = uses_[id]++;
  by_id_[id] = compile.index;
}

Compile& CompileTracker::with_id(const CompileId& id, uint16_t attempt, Step step) {
  Compile* last = latest();
  Compile* known = last != nullptr && last->id == id ? last : nullptr;
  if (known == nullptr) {
    if (const auto found = by_id_.find(id); found != by_id_.end())
      known = &process_.compiles[found->second];
  }
  if (known != nullptr) {
    const Step reached = step_of(*known);
    const bool is_over = known != last || reached >= Step::kGraph || step <= Step::kStart;
    const bool starts_again =
        is_over && step != Step::kAny && step <= reached && attempt <= known->last_attempt;
    if (!starts_again) return advance(*known, step);
  }
  const bool awaits_id =
      last != nullptr && !last->id && step_of(*last) == Step::kReasons && id.number > 0U;
  Compile& compile = awaits_id ? *last : add();
  give_id(compile, id);
  return advance(compile, step);
}

Compile& CompileTracker::without_id(Step step) {
  Compile* last = latest();
  if (last == nullptr) return add_without_id(step);
  const Step reached = step_of(*last);
  // Tracing starts again after a break.
  const bool is_restart = step == Step::kTracing && reached == Step::kBreak;
  const bool goes_on = step == Step::kAny || step > reached || is_restart;
  return goes_on ? advance(*last, step) : add_without_id(step);
}

Compile& CompileTracker::add_without_id(Step step) {
  Compile& compile = add();
  give_id(compile, {});
  return advance(compile, step);
}

}  // namespace tlview::torch_logs
