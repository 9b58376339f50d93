#include "analysis/ranks/divergences.h"
#include "base/ranges.h"

#include <algorithm>

namespace tlview {
namespace {

// Compile times are measured, and noisy. Estimates are worked out from the graph.
constexpr double kCompileLag = 1.5;
constexpr double kLeastCompileLagSeconds = 10;
constexpr double kEstimateLag = 1.1;

// The lower of two in the middle, so that of two ranks the slower stands out.
double median_of(std::vector<RankTime> times) {
  const auto middle = times.begin() + ((std::ssize(times) - 1) / 2);
  std::ranges::nth_element(times, middle, {}, &RankTime::seconds);
  return middle->seconds;
}

void add_slow_compilers(const RankComparison& comparison, std::vector<Straggler>& stragglers) {
  std::vector<RankTime> times;
  for (const RankProfile& profile : comparison.profiles) {
    if (profile.compile_seconds) times.push_back({profile.rank, *profile.compile_seconds});
  }
  if (times.empty()) return;
  const double median = median_of(times);
  for (const RankTime& time : times) {
    if (time.seconds > std::max(kCompileLag * median, median + kLeastCompileLagSeconds))
      stragglers.push_back({time, "compile", median});
  }
}

// Each rank is held against the same graphs on the others: one more graph does not make it slower.
void add_slow_runners(const RankComparison& comparison, std::vector<Straggler>& stragglers) {
  std::vector<Straggler> totals = map_each(comparison.profiles, [](const RankProfile& each) {
    return Straggler{{each.rank}, "estimate"};
  });
  for (const CompileRow& row : comparison.rows) {
    const std::optional<EstimateSpread> spread = spread_of(row, comparison);
    for (size_t index = 0; spread && index < totals.size(); ++index) {
      if (row.cells[index] == nullptr || !row.cells[index]->estimated_seconds) continue;
      totals[index].time.seconds += row.cells[index]->estimated_seconds.value_or(0);
      totals[index].median_seconds += spread->median_seconds;
    }
  }
  std::ranges::copy_if(totals, std::back_inserter(stragglers), [](const Straggler& total) {
    return total.time.seconds > kEstimateLag * total.median_seconds;
  });
}

}  // namespace

std::optional<EstimateSpread> spread_of(const CompileRow& row, const RankComparison& comparison) {
  std::vector<RankTime> times;
  for (size_t index = 0; index < row.cells.size(); ++index) {
    // Inductor estimates nothing for a CPU.
    const double seconds =
        row.cells[index] != nullptr ? row.cells[index]->estimated_seconds.value_or(0) : 0;
    if (seconds > 0) times.push_back({comparison.profiles[index].rank, seconds});
  }
  if (times.empty()) return std::nullopt;
  const auto [fastest, slowest] = std::ranges::minmax(times, {}, &RankTime::seconds);
  return EstimateSpread{fastest, slowest, median_of(times)};
}

std::vector<Straggler> find_stragglers(const RankComparison& comparison) {
  std::vector<Straggler> stragglers;
  add_slow_compilers(comparison, stragglers);
  add_slow_runners(comparison, stragglers);
  std::ranges::stable_sort(stragglers, {}, [](const Straggler& each) {
    return std::pair(each.measure, -each.time.seconds);
  });
  return stragglers;
}

}  // namespace tlview
