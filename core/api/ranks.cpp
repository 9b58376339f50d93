#include "api/ranks.h"

#include <algorithm>

#include "analysis/guards/names.h"
#include "analysis/ranks/divergences.h"
#include "analysis/ranks/jobs.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {
namespace {

Place place_of(const Compile& compile) {
  const tlview::Frame own = nearest_user_frame({caller_of(compile), compile.function});
  return to_place(own ? own : compile.function);
}

// A graph may have thousands of operations, so the lists are cut to where they part.
Divergence describe_divergence(const tlview::Divergence& divergence, Analyses& analyses) {
  constexpr size_t kItemsBefore = 3;
  constexpr size_t kMaxItems = 100;
  const size_t position = divergence.position();
  const size_t skipped = position - std::min(position, kItemsBefore);
  const Paging window = {.from = skipped, .limit = kMaxItems};
  return {.kind = divergence.kind,
          .severity = severity_of(divergence),
          .ranks = divergence.ranks,
          .title = describe_ranks(divergence.ranks),
          .reference = describe_ranks(divergence.reference),
          .has_majority = divergence.has_majority,
          .compile_id = id_of(divergence.compile),
          .compile = to_ref(divergence.compile),
          .place = divergence.compile != nullptr ? place_of(*divergence.compile) : Place(),
          .row = divergence.row,
          .message = describe(divergence),
          .cause = cause_of(divergence, analyses),
          .position = position,
          .skipped = skipped,
          .theirs = to_texts(window.part_of(divergence.theirs)),
          .others = to_texts(window.part_of(divergence.others)),
          .later = divergence.later,
          .may_hang = divergence.may_hang,
          .warning = hang_warning_for(divergence),
          .next_step = advise_on(divergence).next_step()};
}

std::optional<RankCell> describe_rank_cell(const RankProfile::OfCompile* cell) {
  if (cell == nullptr) return std::nullopt;
  return RankCell{.compile = to_ref(*cell->compile),
                  .cache = to_texts(items_of(cell->cache)),
                  .collectives = to_texts(items_of(cell->collectives())),
                  .missing_waits = cell->missing_waits.value_or(0)};
}

std::vector<RankGroup> describe_rank_groups(const tlview::RankComparison& comparison,
                                            const Paging& with_cells) {
  std::vector<RankGroup> groups;
  for (const tlview::RankComparison::Group& group : comparison.groups) {
    groups.push_back({.ranks = group.ranks, .title = describe_ranks(group.ranks)});
    if (!with_cells.has(groups.size() - 1)) continue;
    groups.back().compiles = map_each(comparison.rows, [&](const tlview::CompileRow& row) {
      return describe_rank_cell(row.cells[group.profile]);
    });
  }
  return groups;
}

RankTime to_rank_time(const tlview::RankTime& time) { return {time.rank, time.seconds}; }

Straggler describe_straggler(const tlview::Straggler& straggler) {
  return {.time = to_rank_time(straggler.time),
          .measure = straggler.measure,
          .median_seconds = straggler.median_seconds,
          .message = describe(straggler)};
}

}  // namespace

Result<RankComparison> answer(const RanksRequest& request, const Context& context) {
  // Every rank may be a group of its own, so only some groups have cells.
  constexpr uint64_t kDefaultColumns = 16;
  const Paging columns = {request.paging.from, request.paging.limit.value_or(kDefaultColumns)};
  Analyses& analyses = context.analyses;
  const size_t runs = analyses.get<find_jobs>().size();
  const uint64_t run = request.run.value_or(runs);
  if (run > runs || (run == 0 && runs != 0))
    return not_found(
        concat("This log has ", count_of(runs, "run"), " with ranks, numbered from 1."));
  static const tlview::RankComparison kNone;
  const auto& comparison =
      runs == 0 ? kNone : compare_ranks(analyses, static_cast<size_t>(run - 1));

  RankComparison found = {
      .verdict = rank_verdict(comparison, analyses.processes()),
      .ranks = map_each(comparison.profiles, &RankProfile::rank),
      .has_majority = comparison.has_majority(),
      .parity = find_parity_faults(comparison),
      .stragglers = map_each(find_stragglers(comparison), describe_straggler),
      .groups = describe_rank_groups(comparison, columns),
      .run = run,
      .runs = runs,
      .notes = rank_notes(comparison, analyses.processes()),
      .page = only_if(request.paging.is_asked(), columns.within(comparison.groups.size()))};
  for (const tlview::Divergence& divergence : comparison.divergences)
    found.divergences.push_back(describe_divergence(divergence, analyses));
  for (const tlview::CompileRow& row : comparison.rows) {
    found.rows.push_back(
        {.key = row.key(), .title = brief_title(*row.first), .place = place_of(*row.first)});
    if (const std::optional<EstimateSpread> spread = spread_of(row, comparison))
      found.rows.back().estimate = {to_rank_time(spread->fastest), to_rank_time(spread->slowest)};
  }
  if (runs > 1)
    found.notes.insert(found.notes.begin(),
                       concat("The log has ", runs, " runs. This is number ", run, '.'));
  return found;
}

}  // namespace tlview::api
