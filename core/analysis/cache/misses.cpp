#include "analysis/cache/lookups.h"

#include <set>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

// A lookup's payload, parsed.
struct LookupDetails {
  explicit LookupDetails(const CacheLookup& lookup)
      : document(lookup.process->payload(*lookup.record)), key(document.root()["components"]) {}

  JsonDocument document;
  CacheKey key;
};

struct Candidate {
  CacheLookup lookup;
  CacheKey::Sketch sketch;
  bool is_backward = false;
};

// By name, so that it holds across runs and edits.
bool is_same_function(const CacheLookup& left, const CacheLookup& right) {
  if (left.compile() == nullptr || right.compile() == nullptr)
    return left.compile() == right.compile();
  const Frame& one = left.compile()->function;
  const Frame& other = right.compile()->function;
  return one.function == other.function && short_path(one.file) == short_path(other.file);
}

// The same graph, sizes aside, is closer than any other graph of the same function.
const Candidate* find_closest(const Candidate& miss, const std::vector<Candidate>& candidates) {
  constexpr size_t kMaxCompared = 256;
  const Candidate* closest = nullptr;
  std::pair<bool, size_t> best;
  size_t compared = 0;
  for (size_t i = candidates.size(); i-- > 0 && compared < kMaxCompared;) {
    const Candidate& other = candidates[i];
    const bool has_other_graph = other.sketch.graph != miss.sketch.graph;
    if (other.lookup.cache != miss.lookup.cache || other.is_backward != miss.is_backward ||
        other.sketch.components.empty() ||
        (has_other_graph && !is_same_function(miss.lookup, other.lookup))) {
      continue;
    }
    ++compared;
    const std::pair distance(has_other_graph, miss.sketch.distance_to(other.sketch));
    if (closest == nullptr || distance < best)
      std::tie(closest, best) = std::pair(&other, distance);
  }
  return closest;
}

std::string describe_difference(const KeyDifference& difference) {
  if (difference.name == "graph") return "the graph itself";
  const bool is_input =
      difference.component.starts_with("example_inputs") && difference.name != difference.component;
  std::string name = concat(is_input ? "input " : "", code(difference.name));
  if (difference.was == difference.now) return name;
  return concat(name, ": ", shorten(difference.was.value_or("absent"), 60), " to ",
                shorten(difference.now.value_or("absent"), 60));
}

std::string describe_miss(const CacheMiss& miss, const LookupDetails& details, bool has_baseline) {
  constexpr size_t kDifferencesNamed = 3;
  if (details.document.root()["cache_status_detailed"].string() == "guard_miss") {
    return "The key was found, but what is stored under it was compiled for other ranges of the "
           "dynamic sizes.";
  }
  if (details.key.empty()) {
    return "The log does not have this key's components. "
           "`TORCH_LOGS=+torch._functorch._aot_autograd.autograd_cache` adds them.";
  }
  if (!miss.closest) {
    return has_baseline ? "The other log has no lookup of this graph or function."
                        : "This is the first lookup of this graph in the log. To see why no "
                          "earlier run had cached it, "
                          "compare with that run's log.";
  }
  if (miss.differences.empty()) {
    return "The key is the same, so the entry was not there: the cache was cleared, is elsewhere, "
           "or was not yet written.";
  }
  const std::vector<std::string> changes = map_each(miss.differences, describe_difference);
  return concat("The key differs in ", list_of(changes, kDifferencesNamed), ".");
}

void name_versions(CacheMiss& miss) {
  const std::string_view was = miss.closest->process->torch_version;
  const std::string_view now = miss.lookup.process->torch_version;
  for (KeyDifference& difference : miss.differences) {
    if (difference.name != "torch_version" || was.empty() || now.empty() || was == now) continue;
    difference.was = was;
    difference.now = now;
  }
}

Candidate make_candidate(const CacheLookup& lookup, const LookupDetails& details) {
  return {lookup, details.key.sketch(), details.key.is_backward()};
}

}  // namespace

std::vector<CacheMiss> explain_misses(const std::vector<CacheLookup>& lookups,
                                      const std::vector<CacheLookup>* baseline) {
  std::set<const Compile*> missed_fx_graph;
  for (const CacheLookup& lookup : lookups) {
    if (lookup.cache == kFxGraphCache && lookup.state != CacheLookup::State::kHit)
      missed_fx_graph.insert(lookup.compile());
  }
  std::vector<Candidate> candidates;
  for (const CacheLookup& lookup : baseline != nullptr ? *baseline : std::vector<CacheLookup>()) {
    candidates.push_back(make_candidate(lookup, LookupDetails(lookup)));
  }

  std::vector<CacheMiss> misses;
  for (const CacheLookup& lookup : lookups) {
    const LookupDetails details(lookup);
    Candidate candidate = make_candidate(lookup, details);
    if (lookup.state == CacheLookup::State::kMiss &&
        (lookup.cache == kFxGraphCache || !missed_fx_graph.contains(lookup.compile()))) {
      CacheMiss& miss = misses.emplace_back(CacheMiss{lookup, candidate.is_backward});
      if (const auto nanoseconds = details.document.root()["time_taken_ns"].number())
        miss.seconds = *nanoseconds / 1e9;
      if (const Candidate* closest =
              details.key.empty() ? nullptr : find_closest(candidate, candidates)) {
        miss.closest = closest->lookup;
        miss.differences = details.key.differences_from(LookupDetails(closest->lookup).key);
        name_versions(miss);
      }
      miss.message = describe_miss(miss, details, baseline != nullptr);
    }
    if (baseline == nullptr) candidates.push_back(std::move(candidate));
  }
  return misses;
}

}  // namespace tlview
