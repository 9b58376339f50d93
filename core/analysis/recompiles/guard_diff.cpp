#include <map>
#include <set>

#include "analysis/recompiles/guard_facts.h"
#include "analysis/recompiles/recompiles.h"
#include "store/facts.h"

namespace tlview {
namespace {

constexpr size_t kMaxInferredCauses = 8;
constexpr size_t kMaxValuesCompared = 256;

// Sets `old.actual` and returns true if the later facts about the same source contradict it.
bool contradicts(Guard& old, const std::vector<GuardFacts::Fact>& later) {
  using enum Guard::Kind;
  if (const GuardFacts::Fact* type = old.kind == kType ? find_fact(later, kType) : nullptr) {
    const bool have_addresses = !old.aspect.empty() && !type->guard.aspect.empty();
    if (have_addresses && old.aspect != type->guard.aspect) return true;
  }
  if (!old.expected || old.kind == kRaw || old.is_symbolic() || old.kind == kAliasing) return false;
  const bool is_dimension = old.kind == kSize || old.kind == kStride;
  if (is_dimension && old.expected == "None") return false;
  const GuardFacts::Fact* same = find_fact(later, old.kind, old.aspect);
  if (same == nullptr) {
    // A number that became dynamic keeps only the guard on its type.
    return old.kind == kConstant && find_fact(later, kType) != nullptr;
  }
  if (!same->guard.expected || same->guard.expected == old.expected) return false;
  old.actual = is_dimension && same->guard.expected == "None" ? std::nullopt : same->guard.expected;
  return true;
}

}  // namespace

// The first few values that the two compiles' guards demand differently.
InferredCauses InferredCauses::read(const Compile& compile) {
  const Compile* earlier = compile.guard_failures.empty() ? previous_of(compile) : nullptr;
  if (earlier == nullptr) return {};
  const GuardFacts earlier_facts(*earlier);
  const GuardFacts later_facts(compile);
  std::map<std::string, std::vector<GuardFacts::Fact>> by_source;

  InferredCauses inferred;
  std::set<std::string> explained;  // one cause for each value: a new size brings new strides
  for (GuardFacts::Fact& fact : earlier_facts.not_in(later_facts)) {
    Guard& guard = fact.guard;
    if (explained.contains(guard.source) || by_source.size() == kMaxValuesCompared) continue;
    const auto [later_about, is_new] = by_source.try_emplace(guard.source);
    if (is_new) later_about->second = later_facts.about(guard.source);
    if (!contradicts(guard, later_about->second)) continue;
    explained.insert(guard.source);
    const Cause cause = {.guard = std::move(guard), .is_global = fact.text.starts_with("G['")};
    inferred.causes.push_back(facts_of(cause, compile.process->fact_strings));
    if (inferred.causes.size() == kMaxInferredCauses) break;
  }
  return inferred;
}

}  // namespace tlview
