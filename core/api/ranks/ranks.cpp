#include <algorithm>
#include <array>

#include "analysis/ranks/divergences.h"
#include "analysis/ranks/jobs.h"
#include "analysis/ranks/report.h"
#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

// A graph may have thousands of operations, so the lists are cut to where they part.
Json describe_divergence(const Divergence& divergence, Analyses& analyses) {
  constexpr std::array kSeverities = {"error", "warning", "info"};
  constexpr size_t kItemsBefore = 3;
  constexpr size_t kMaxItems = 100;
  const size_t position = divergence.position();
  const size_t skipped = position - std::min(position, kItemsBefore);
  const auto window = [&](std::span<const std::string_view> items) {
    return to_array(items.subspan(skipped, std::min(items.size() - skipped, kMaxItems)),
                    [](std::string_view item) { return item; });
  };
  return {{"kind", divergence.kind},
          {"severity", kSeverities[static_cast<size_t>(severity_of(divergence))]},
          {"ranks", divergence.ranks},
          {"title", describe_ranks(divergence.ranks)},
          {"reference", describe_ranks(divergence.reference)},
          {"has_majority", divergence.has_majority},
          {"compile_id", id_or_null(divergence.compile)},
          {"compile", to_json(divergence.compile)},
          {"row", or_null(divergence.row)},
          {"message", describe(divergence)},
          {"cause", text_or_null(cause_of(divergence, analyses))},
          {"position", position},
          {"skipped", skipped},
          {"theirs", window(divergence.theirs)},
          {"others", window(divergence.others)},
          {"later", divergence.later},
          {"may_hang", divergence.may_hang},
          {"warning", text_or_null(hang_warning_for(divergence))},
          {"next_step", next_step_for(divergence)}};
}

Json describe_cell(const RankProfile::OfCompile* cell) {
  if (cell == nullptr) return nullptr;
  return {{"compile", to_json(cell->compile)},
          {"cache", items_of(cell->cache)},
          {"collectives", items_of(cell->collectives())},
          {"missing_waits", cell->missing_waits.value_or(0)}};
}

// Every rank may be a group of its own, so only those that `from` and `limit` ask for have cells.
Json describe_rank_groups(const RankComparison& comparison, const Request& request) {
  constexpr uint64_t kDefaultColumns = 16;
  const uint64_t from = request.count("from", 0);
  const uint64_t limit = request.count("limit", kDefaultColumns);
  Json groups = Json::array();
  for (const RankComparison::Group& group : comparison.groups) {
    Json described = {{"ranks", group.ranks}, {"title", describe_ranks(group.ranks)}};
    if (groups.size() >= from && groups.size() - from < limit) {
      described["compiles"] = to_array(comparison.rows, [&](const CompileRow& row) {
        return describe_cell(row.cells[group.profile]);
      });
    }
    groups.push_back(std::move(described));
  }
  return groups;
}

Json describe_rank_time(const RankTime& time) {
  return {{"rank", time.rank}, {"seconds", seconds_or_null(time.seconds)}};
}

Json describe_compile_row(const CompileRow& row, const RankComparison& comparison) {
  const std::optional<EstimateSpread> spread = spread_of(row, comparison);
  return {{"key", row.key()},
          {"title", row.first->title()},
          {"estimate", spread ? Json{{"fastest", describe_rank_time(spread->fastest)},
                                     {"slowest", describe_rank_time(spread->slowest)}}
                              : Json()}};
}

Json describe_straggler(const Straggler& straggler) {
  Json json = describe_rank_time(straggler.time);
  json.update({{"measure", straggler.measure},
               {"median_seconds", seconds_or_null(straggler.median_seconds)},
               {"message", describe(straggler)}});
  return json;
}

Json describe_parity_fault(const ParityFault& fault) {
  return {{"ranks", fault.ranks},
          {"compile_id", id_or_null(fault.first->compile)},
          {"offset", fault.first->offset},
          {"missing_waits", fault.first->missing_waits.value_or(0)},
          {"message", fault.message()}};
}

}  // namespace

Result<Json> query_ranks(const Request& request) {
  Analyses& analyses = request.analyses;
  const size_t runs = analyses.get<find_jobs>().size();
  const uint64_t number = request.count("run", runs);
  if (number > runs || (number == 0 && runs != 0))
    return Error{concat("This log has ", count_of(runs, "run"), " with ranks, numbered from 1.")};
  static const RankComparison kNone;
  const RankComparison& comparison =
      runs == 0 ? kNone : compare_ranks(analyses, static_cast<size_t>(number - 1));
  std::vector<std::string> notes = rank_notes(comparison, analyses.processes());
  if (runs > 1)
    notes.insert(notes.begin(),
                 concat("The log has ", runs, " runs. This is number ", number, '.'));
  return Json{
      {"verdict", rank_verdict(comparison, analyses.processes())},
      {"ranks",
       to_array(comparison.profiles, [](const RankProfile& profile) { return profile.rank; })},
      {"has_majority", comparison.has_majority()},
      {"divergences",
       to_array(comparison.divergences,
                [&](const Divergence& each) { return describe_divergence(each, analyses); })},
      {"parity", to_array(find_parity_faults(comparison), describe_parity_fault)},
      {"stragglers", to_array(find_stragglers(comparison), describe_straggler)},
      {"rows",
       to_array(comparison.rows,
                [&](const CompileRow& row) { return describe_compile_row(row, comparison); })},
      {"groups", describe_rank_groups(comparison, request)},
      {"run", number},
      {"runs", runs},
      {"notes", std::move(notes)}};
}

}  // namespace tlview
