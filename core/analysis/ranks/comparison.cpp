#include "analysis/ranks/comparison.h"

#include <algorithm>
#include <array>
#include <map>

#include "analysis/outcome.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

using Values = std::vector<std::string>;
using OfCompile = RankProfile::OfCompile;

// The ranks that have one value.
struct Camp {
  Values values;
  std::vector<uint32_t> ranks;
  const Compile* compile = nullptr;
};

class Ballot {
 public:
  void add(uint32_t rank, Values values, const Compile* compile) {
    const auto [entry, is_new] = index_.try_emplace(values, camps_.size());
    if (is_new) camps_.push_back({std::move(values), {}, compile});
    camps_[entry->second].ranks.push_back(rank);
  }

  // The largest first.
  std::vector<Camp> take() {
    std::ranges::stable_sort(camps_, std::greater(),
                             [](const Camp& camp) { return camp.ranks.size(); });
    return std::move(camps_);
  }

 private:
  std::map<Values, size_t> index_;
  std::vector<Camp> camps_;
};

// A respect in which the ranks that have a compile may differ.
struct Aspect {
  std::string_view kind;
  Values (*values)(const OfCompile&);
};

constexpr auto kAspects = std::to_array<Aspect>({
    // An inferred name depends on what else a rank logged.
    {"function",
     [](const OfCompile& of) {
       return of.compile->is_function_inferred ? Values{} : Values{of.compile->title()};
     }},
    {"outcome",
     [](const OfCompile& of) { return Values{std::string(name_of(outcome_of(*of.compile)))}; }},
    {"collectives", [](const OfCompile& of) { return of.collectives; }},
    {"missing_waits", [](const OfCompile& of) { return Values{concat(of.missing_waits)}; }},
    {"cache", [](const OfCompile& of) { return of.cache; }},
    {"tensor_metadata", [](const OfCompile& of) { return of.tensors; }},
});

class Comparer {
 public:
  explicit Comparer(RankComparison& comparison) : comparison_(comparison) {
    for (size_t index = 0; index < comparison.profiles.size(); ++index) {
      for (const OfCompile& compile : comparison.profiles[index].compiles) {
        const auto [entry, is_new] = by_key_.try_emplace(compile.key, comparison.profiles.size());
        if (is_new) comparison.compile_keys.push_back(compile.key);
        entry->second[index] = &compile;
        communicates_ = communicates_ || !compile.collectives.empty();
      }
    }
  }

  void compare_compile(const std::string& key) {
    const std::vector<const OfCompile*>& compiles = by_key_[key];
    Ballot presence;
    for (size_t index = 0; index < compiles.size(); ++index) {
      const Compile* compile = compiles[index] != nullptr ? compiles[index]->compile : nullptr;
      presence.add(rank_at(index), compile != nullptr ? Values{key} : Values{}, compile);
    }
    add("compiles", key, presence.take());
    for (const Aspect& aspect : kAspects) {
      Ballot ballot;
      for (size_t index = 0; index < compiles.size(); ++index) {
        if (compiles[index] == nullptr) continue;
        // A rank that took the code from a cache does not log what only compiling it does.
        Values values = aspect.values(*compiles[index]);
        if (!values.empty() || !is_unlogged(aspect.kind, *compiles[index]))
          ballot.add(rank_at(index), std::move(values), compiles[index]->compile);
      }
      const bool differ = add(aspect.kind, key, ballot.take());
      if (differ && aspect.kind == "function") break;  // and then nothing else is comparable
    }
  }

  void compare_execution() {
    // One that stopped earlier is no different so far.
    size_t shortest = SIZE_MAX;
    for (const RankProfile& profile : comparison_.profiles) {
      if (!profile.execution_order.empty())
        shortest = std::min(shortest, profile.execution_order.size());
    }
    Ballot ballot;
    for (const auto& profile : comparison_.profiles) {
      const Values& order = profile.execution_order;
      if (!order.empty())
        ballot.add(profile.rank, {order.begin(), order.begin() + static_cast<ptrdiff_t>(shortest)},
                   nullptr);
    }
    add("execution_order", {}, ballot.take());
  }

  // Two ranks are equal if they took the same side every time.
  void group() {
    std::map<std::vector<size_t>, size_t> by_sides;
    for (size_t index = 0; index < comparison_.profiles.size(); ++index) {
      const auto [entry, is_new] =
          by_sides.try_emplace(sides_[rank_at(index)], comparison_.groups.size());
      if (is_new) comparison_.groups.push_back({{}, index});
      comparison_.groups[entry->second].ranks.push_back(rank_at(index));
    }
    std::ranges::stable_sort(comparison_.groups, std::greater(),
                             [](const RankComparison::Group& each) { return each.ranks.size(); });
  }

 private:
  uint32_t rank_at(size_t index) const { return comparison_.profiles[index].rank; }

  static bool is_unlogged(std::string_view kind, const OfCompile& compile) {
    const bool was_cached = std::ranges::any_of(
        compile.cache, [](const std::string& lookup) { return lookup.ends_with("hit"); });
    return kind == "collectives"
               ? was_cached || outcome_of(*compile.compile) == Outcome::kUnfinished
               : kind != "cache";
  }

  bool add(std::string_view kind, const std::string& key, std::vector<Camp> camps) {
    for (size_t index = 1; index < camps.size(); ++index) {
      Camp& camp = camps[index];
      for (const uint32_t rank : camp.ranks) sides_[rank].push_back(minorities_);
      ++minorities_;
      const auto [entry, is_new] =
          known_.try_emplace({kind, camp.ranks}, comparison_.divergences.size());
      if (!is_new) {
        ++comparison_.divergences[entry->second].later;
        continue;
      }
      const bool changes_calls = kind == "compiles" || kind == "function" || kind == "outcome" ||
                                 kind == "execution_order";
      comparison_.divergences.push_back(
          {.kind = kind,
           .ranks = std::move(camp.ranks),
           .compile_key = key,
           .compile = camp.compile != nullptr ? camp.compile : camps.front().compile,
           .theirs = std::move(camp.values),
           .others = camps.front().values,
           .may_hang = kind == "collectives" || (changes_calls && communicates_)});
    }
    return camps.size() > 1;
  }

  RankComparison& comparison_;
  std::map<std::string, std::vector<const OfCompile*>> by_key_;
  std::map<std::pair<std::string_view, std::vector<uint32_t>>, size_t> known_;
  std::map<uint32_t, std::vector<size_t>> sides_;  // for each rank, the minorities that it was in
  size_t minorities_ = 0;
  bool communicates_ = false;
};

// "`a`, where the others have `b`", at the first place where the lists differ.
std::string first_difference(const Divergence& divergence) {
  const auto [their, other] = std::ranges::mismatch(divergence.theirs, divergence.others);
  return concat(their == divergence.theirs.end() ? "nothing more" : code(*their),
                ", where the others have ",
                other == divergence.others.end() ? "nothing more" : code(*other));
}

std::string describe(const Divergence& divergence) {
  const std::string ranks = describe_ranks(divergence.ranks);
  const std::string who = concat('R', ranks.substr(1));
  if (divergence.compile == nullptr)
    return concat(who, " ran the graphs in another order: ", first_difference(divergence), '.');
  const std::string what =
      concat('[', divergence.compile_key, "] of ", code(divergence.compile->title()));
  const std::string_view kind = divergence.kind;
  if (kind == "compiles" && divergence.theirs.empty())
    return concat(who, " never made the compile ", what, '.');
  if (kind == "compiles")
    return concat(who,
                  divergence.compile->id.number > 0U ? " made an extra recompile, "
                                                     : " made an extra compile, ",
                  what, '.');
  if (kind == "missing_waits")
    return concat(who, " left ", divergence.theirs.front(), " of the collectives in ", what,
                  " without a wait, where the others left ", divergence.others.front(), '.');
  constexpr auto kSubjects = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"function", "compiled another function as"},
       {"outcome", "had another outcome in"},
       {"collectives", "scheduled other collectives in"},
       {"cache", "had other cache results in"},
       {"tensor_metadata", "had other tensors in"}});
  const auto subject =
      std::ranges::find(kSubjects, kind, [](const auto& entry) { return entry.first; });
  return concat(who, ' ', subject->second, ' ', what, ": ", first_difference(divergence), '.');
}

// Half as long again as the median, and by enough to notice.
void find_stragglers(RankComparison& comparison, std::string_view measure,
                     std::optional<double> RankProfile::* time, double least_lag) {
  constexpr double kLag = 1.5;
  std::vector<double> times;
  for (const RankProfile& profile : comparison.profiles) {
    if (profile.*time > 0.0) times.push_back(*(profile.*time));
  }
  if (times.size() < 2) return;
  const auto middle = times.begin() + ((std::ssize(times) - 1) / 2);
  std::ranges::nth_element(times, middle);
  for (const RankProfile& profile : comparison.profiles) {
    if (profile.*time > std::max(kLag * *middle, *middle + least_lag))
      comparison.stragglers.push_back({profile.rank, measure, *(profile.*time), *middle});
  }
}

}  // namespace

std::string describe_ranks(const std::vector<uint32_t>& ranks) {
  return concat(ranks.size() == 1 ? "rank " : "ranks ", list_of_numbers(ranks));
}

RankComparison RankComparison::of(const Job& job) {
  constexpr double kLeastCompileLag = 10;
  RankComparison comparison;
  for (const auto& [rank, processes] : job.ranks)
    comparison.profiles.push_back(RankProfile::of(rank, processes));
  Comparer comparer(comparison);
  for (const std::string& key : comparison.compile_keys) comparer.compare_compile(key);
  comparer.compare_execution();
  comparer.group();
  for (Divergence& divergence : comparison.divergences) divergence.message = describe(divergence);
  find_stragglers(comparison, "compile", &RankProfile::compile_seconds, kLeastCompileLag);
  find_stragglers(comparison, "estimate", &RankProfile::estimated_seconds, 0);
  return comparison;
}

}  // namespace tlview
