#include "analysis/diff/time_changes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "analysis/diff/pairing.h"
#include "analysis/time/breakdown.h"

namespace tlview {
namespace {

using Shares = std::map<std::pair<std::string_view, std::string>, TimeChanges::Share>;

std::vector<TimeChanges::Share> by_change(const Shares& shares) {
  std::vector<TimeChanges::Share> sorted;
  sorted.reserve(shares.size());
  for (const auto& [key, share] : shares) sorted.push_back(share);
  std::ranges::stable_sort(sorted, std::greater(), [](const TimeChanges::Share& share) {
    return std::abs(share.now - share.was);
  });
  return sorted;
}

FileNames files_in(const TimeBreakdown& breakdown) {
  FileNames files;
  for (const TimeBreakdown::OfFunction& each : breakdown.functions) {
    if (!each.compiles.empty()) files.emplace(short_path(each.compiles.front()->function.file));
  }
  return files;
}

}  // namespace

TimeChanges TimeChanges::between(const Processes& was, const Processes& now) {
  const std::array breakdowns = {break_down_time(was), break_down_time(now)};
  const std::array files = {files_in(breakdowns[0]), files_in(breakdowns[1])};
  Shares functions;
  Shares phases;
  for (size_t side = 0; side < 2; ++side) {
    const auto add = [&](Shares& shares, std::string_view file, std::string_view name,
                         double seconds) {
      Share& share = shares[{shared_name(file, files[0], files[1]), std::string(name)}];
      share.name = name;
      share.file = file;
      (side == 0 ? share.was : share.now) += seconds;
    };
    for (const auto& [time, compiles] : breakdowns[side].functions) {
      const Frame function = compiles.empty() ? Frame() : compiles.front()->function;
      const std::string other = compiles.empty() ? "export" : compiles.front()->title();
      add(functions, short_path(function.file),
          function.function.empty() ? other : FunctionName::parse(function.function).written,
          time.total());
    }
    for (const auto& [time, phase] : breakdowns[side].phases)
      add(phases, "", name_of(phase), time.total());
  }
  const auto total = [](const TimeBreakdown& breakdown) {
    return breakdown.functions.empty() ? std::nullopt : std::optional(breakdown.time.total());
  };
  return {total(breakdowns[0]), total(breakdowns[1]), by_change(functions), by_change(phases)};
}

}  // namespace tlview
