#include "api/diff/texts.h"

#include <algorithm>
#include <span>

#include "analysis/artifacts/artifacts.h"
#include "analysis/diff/compile_pairs.h"
#include "analysis/diff/text_diff.h"
#include "base/text.h"

namespace tlview::api {
namespace {

Context earlier_side(const Context& context) {
  return {context.other != nullptr ? *context.other : context.analyses};
}

// The one named, or else the counterpart of `now` in the other run; or with no other run, null.
Result<const Compile*> earlier_compile(const Context& context, std::string_view key,
                                       const Compile& now) {
  if (!key.empty()) return earlier_side(context).compile(key);
  if (context.other == nullptr) return nullptr;
  for (const CompilePair& pair :
       pair_compiles(context.other->compiles(), context.analyses.compiles())) {
    if (pair.now == &now && pair.was != nullptr) return pair.was;
  }
  return not_found(concat("The other run has no compile that corresponds to [", now.key(), "]."));
}

// Equal lines further than `context` from a change become one row that counts them.
std::vector<DiffRow> describe_rows(const TextDiff& diff, std::span<const TextDiff::Row> rows,
                                   uint64_t context) {
  const std::vector<std::string_view> was = diff.was_lines();
  const std::vector<std::string_view> now = diff.now_lines();
  const auto side = [](uint32_t number, const std::vector<std::string_view>& lines) {
    return number != 0 ? std::optional(DiffLine{number, lines[number - 1]}) : std::nullopt;
  };
  std::vector<DiffRow> described;
  const auto add = [&](size_t from, size_t to) {
    for (const TextDiff::Row& row : rows.first(to).subspan(from))
      described.emplace_back(LinePair{side(row.was, was), side(row.now, now), row.differs});
  };
  const auto kept = static_cast<size_t>(std::min<uint64_t>(context, rows.size()));
  for (size_t start = 0; start < rows.size();) {
    size_t end = start;
    while (end < rows.size() && rows[end].differs == rows[start].differs) ++end;
    const size_t head = start == 0 ? 0 : kept;
    const size_t tail = end == rows.size() ? 0 : kept;
    if (rows[start].differs || kept == rows.size() || end - start <= head + tail + 1) {
      add(start, end);
    } else {
      add(start, start + head);
      described.emplace_back(SkippedLines{end - start - head - tail});
      add(end - tail, end);
    }
    start = end;
  }
  return described;
}

ArtifactDiff compare_texts(const tlview::Artifact& was, const tlview::Artifact& now,
                           const DiffStyle& style) {
  constexpr uint64_t kDefaultContext = 3;
  const TextDiff diff(was, now, style.raw);
  const std::vector<TextDiff::Row> rows = diff.rows();
  ArtifactDiff described = {
      .was = describe_artifact(was),
      .now = describe_artifact(now),
      .rows = describe_rows(diff, rows, style.context.value_or(kDefaultContext))};
  for (const TextDiff::Row& row : rows) {
    if (row.differs && row.was != 0) ++described.removed;
    if (row.differs && row.now != 0) ++described.added;
  }
  return described;
}

}  // namespace

Result<CompileDiff> answer(const CompileDiffRequest& request, const Context& context) {
  TL_TRY(const Compile* now, context.compile(request.now));
  TL_TRY(const Compile* was, earlier_compile(context, request.was, *now));
  CompileDiff diff = {.was = to_ref(was), .now = to_ref(*now)};
  std::optional<DiffStyle> style = request.diffs;
  for (const auto& pair : was != nullptr ? pair_stages(*was, *now) : pair_passes(*now)) {
    const bool differs = pair.differs();
    diff.stages.push_back(
        {.name = pair.name,
         .stage = name_of(kind_of(*(pair.now ? pair.now : pair.was)->record->type).stage),
         .was = pair.was ? pair.was->name : "",
         .now = pair.now ? pair.now->name : "",
         .differs = only_if(pair.was && pair.now, differs)});
    if (!differs || !style) continue;
    diff.stages.back().diff = StageDiff{kVersion, compare_texts(*pair.was, *pair.now, *style)};
    if (was != nullptr) style.reset();
  }
  return diff;
}

Result<ArtifactDiff> answer(const ArtifactDiffRequest& request, const Context& context) {
  TL_TRY(const tlview::Artifact was, earlier_side(context).artifact(request.was));
  TL_TRY(const tlview::Artifact now, context.artifact(request.now));
  return compare_texts(was, now, request.style);
}

}  // namespace tlview::api
