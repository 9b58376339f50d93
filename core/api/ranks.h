#pragma once

#include <array>

#include "analysis/ranks/report.h"
#include "api/common/objects.h"

namespace tlview::api {

inline constexpr std::array kMeasures = {"compile", "estimate"};

struct Divergence {
  TL_OBJECT(Divergence, "The first point at which some ranks differ from the rest in one respect.");
  TL_FIELD(Text, kind);
  TL_FIELD(Severity, severity);
  TL_FIELD(std::vector<uint32_t>, ranks);
  TL_FIELD(Text, title, "Those ranks in words.");
  TL_FIELD(Text, reference, "The ranks that they are held against, in words.");
  TL_FIELD(bool, has_majority);
  TL_FIELD(TextOrNull, compile_id);
  TL_FIELD(std::optional<CompileRef>, compile);
  TL_FIELD(Place, place,
           "Where that compile's function starts, or the user's line that calls a library's.");
  TL_FIELD(std::optional<uint64_t>, row, "An index into `rows`.");
  TL_FIELD(Text, message);
  TL_FIELD(TextOrNull, cause, "Of an extra recompile.");
  TL_FIELD(uint64_t, position, "Where the lists `theirs` and `others` part, from 0.");
  TL_FIELD(uint64_t, skipped, "The lists lack this many first items, and have at most 100.");
  TL_FIELD(Texts, theirs);
  TL_FIELD(Texts, others);
  TL_FIELD(uint64_t, later, "Further compiles at which the same ranks differ so.");
  TL_FIELD(bool, may_hang);
  TL_FIELD(TextOrNull, warning);
  TL_FIELD(Text, next_step);
};

struct RankTime {
  TL_OBJECT(RankTime);
  TL_FIELD(uint32_t, rank);
  TL_FIELD(Seconds, seconds);
};

struct Straggler {
  TL_OBJECT(Straggler);
  TL_INLINE(RankTime, time);
  TL_FIELD(OneOf<kMeasures>, measure);
  TL_FIELD(Seconds, median_seconds);
  TL_FIELD(Text, message);
};

struct Estimate {
  TL_OBJECT(Estimate, "How long Inductor expects a compile's graphs to run.");
  TL_FIELD(RankTime, fastest);
  TL_FIELD(RankTime, slowest);
};

struct CompileRow {
  TL_OBJECT(CompileRow, "One compile, on each rank that made it.");
  TL_FIELD(Text, key);
  TL_FIELD(Text, title);
  TL_FIELD(Place, place);
  TL_FIELD(std::optional<Estimate>, estimate);
};

struct RankCell {
  TL_OBJECT(RankCell);
  TL_FIELD(CompileRef, compile);
  TL_FIELD(Texts, cache);
  TL_FIELD(Texts, collectives);
  TL_FIELD(uint64_t, missing_waits);
};

struct RankGroup {
  TL_OBJECT(RankGroup, "Ranks that differ in nothing but time.");
  TL_FIELD(std::vector<uint32_t>, ranks);
  TL_FIELD(Text, title);
  TL_FIELD(Omitted<std::vector<std::optional<RankCell>>>, compiles,
           "For each row, in the groups of the page: by default the first 16.");
};

struct RanksRequest {
  TL_OBJECT(RanksRequest, "Compares the ranks of a job.");
  TL_FIELD(Omitted<uint64_t>, run, "Counts from 1, and is the latest by default.");
  TL_INLINE(Paging, paging);
};

struct RankComparison {
  TL_OBJECT(RankComparison);
  TL_FIELD(Text, verdict);
  TL_FIELD(std::vector<uint32_t>, ranks);
  TL_FIELD(bool, has_majority);
  TL_FIELD(std::vector<Divergence>, divergences);
  TL_FIELD(std::vector<ParityFault>, parity);
  TL_FIELD(std::vector<Straggler>, stragglers);
  TL_FIELD(std::vector<CompileRow>, rows);
  TL_FIELD(std::vector<RankGroup>, groups, "All of them, the largest first.");
  TL_FIELD(uint64_t, run);
  TL_FIELD(uint64_t, runs);
  TL_FIELD(Texts, notes);
  TL_FIELD(Omitted<Page>, page);
};

Result<RankComparison> answer(const RanksRequest& request, const Context& context);

}  // namespace tlview::api
