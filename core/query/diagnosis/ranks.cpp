#include <algorithm>

#include "analysis/ranks/report.h"
#include "base/text.h"
#include "base/wording.h"
#include "query/common.h"
#include "query/queries.h"

namespace tlview {
namespace {

Json describe_divergence(const Divergence& divergence, Analyses& analyses) {
  return {{"kind", divergence.kind},
          {"ranks", divergence.ranks},
          {"compile_id", id_or_null(divergence.compile)},
          {"compile", to_json(divergence.compile)},
          {"message", divergence.message},
          {"cause", text_or_null(cause_of(divergence, analyses))},
          {"theirs", divergence.theirs},
          {"others", divergence.others},
          {"later", divergence.later},
          {"may_hang", divergence.may_hang},
          {"next_step", next_step_for(divergence)}};
}

// A row of the matrix: a cell for each compile of any rank.
Json describe_rank_group(const RankComparison::Group& group, const RankComparison& comparison) {
  std::map<std::string_view, const RankProfile::OfCompile*> by_key;
  for (const RankProfile::OfCompile& compile : comparison.profiles[group.profile].compiles)
    by_key[compile.key] = &compile;
  return {{"ranks", group.ranks},
          {"title", describe_ranks(group.ranks)},
          {"compiles", to_array(comparison.compile_keys, [&](const std::string& key) {
             const RankProfile::OfCompile* own = by_key[key];
             return own == nullptr ? Json()
                                   : Json{{"compile", to_json(own->compile)},
                                          {"cache", own->cache},
                                          {"collectives", own->collectives},
                                          {"missing_waits", own->missing_waits}};
           })}};
}

std::string rank_verdict(const RankComparison& comparison) {
  const size_t ranks = comparison.profiles.size();
  if (ranks < 2) return "There is nothing to compare: this log has no second rank.";
  if (comparison.groups.size() == 1) return concat("All ", ranks, " ranks agree.");
  std::vector<uint32_t> odd;
  for (size_t i = 1; i < comparison.groups.size(); ++i)
    std::ranges::copy(comparison.groups[i].ranks, std::back_inserter(odd));
  return concat("Of ", ranks, " ranks, ", describe_ranks(odd),
                odd.size() == 1 ? " differs" : " differ", " from ",
                describe_ranks(comparison.groups.front().ranks), '.');
}

std::vector<std::string> rank_notes(const RankComparison& comparison, Analyses& analyses,
                                    size_t run) {
  std::vector<std::string> notes;
  if (const size_t runs = analyses.jobs().size(); runs > 1)
    notes.push_back(concat("The log has ", runs, " runs. This is number ", run + 1, '.'));
  if (const auto forked =
          static_cast<size_t>(std::ranges::count_if(analyses.processes(), &Process::is_forked));
      forked != 0) {
    notes.push_back(concat("Left out: ", count_of(forked, "forked child", "forked children"), '.'));
  }
  const bool has_tensors = std::ranges::any_of(comparison.profiles, [](const RankProfile& profile) {
    return profile.estimated_seconds.has_value();
  });
  if (!has_tensors && comparison.profiles.size() > 1)
    notes.emplace_back(
        "Tensors and estimated times are not compared. `LOG_TLPARSE=1` adds them to a "
        "`TORCH_TRACE` log.");
  return notes;
}

}  // namespace

Result<Json> query_ranks(const Request& request) {
  Analyses& analyses = request.analyses;
  const size_t runs = analyses.jobs().size();
  const uint64_t number = request.count("run", runs);
  if (number > runs || (number == 0 && runs != 0))
    return Error{concat("This log has ", count_of(runs, "run"), " with ranks, numbered from 1.")};
  static const RankComparison kNone;
  const auto run = static_cast<size_t>(number - 1);
  const RankComparison& comparison = runs == 0 ? kNone : analyses.rank_comparison(run);
  return Json{
      {"verdict", rank_verdict(comparison)},
      {"ranks",
       to_array(comparison.profiles, [](const RankProfile& profile) { return profile.rank; })},
      {"divergences",
       to_array(comparison.divergences,
                [&](const Divergence& each) { return describe_divergence(each, analyses); })},
      {"compile_keys", comparison.compile_keys},
      {"groups", to_array(comparison.groups,
                          [&](const RankComparison::Group& group) {
                            return describe_rank_group(group, comparison);
                          })},
      {"stragglers", to_array(comparison.stragglers,
                              [](const Straggler& each) {
                                return Json{
                                    {"rank", each.rank},
                                    {"measure", each.measure},
                                    {"seconds", seconds_or_null(each.seconds)},
                                    {"median_seconds", seconds_or_null(each.median_seconds)}};
                              })},
      {"run", number},
      {"runs", runs},
      {"notes", rank_notes(comparison, analyses, run)}};
}

}  // namespace tlview
