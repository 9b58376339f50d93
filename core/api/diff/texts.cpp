#include "analysis/artifacts/kinds.h"
#include "analysis/diff/compile_pairs.h"
#include "analysis/diff/stages.h"
#include "analysis/diff/text_diff.h"
#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"

namespace tlview {
namespace {

constexpr uint64_t kDefaultContext = 3;

Analyses& earlier_side(const Request& request) {
  return request.other != nullptr ? *request.other : request.analyses;
}

Json describe_stage(const StagePair& pair) {
  const ArtifactKind kind = kind_of(*(pair.now ? pair.now : pair.was)->record->type);
  return {{"name", pair.name},
          {"stage", name_of(kind.stage)},
          {"was", pair.was ? Json(pair.was->name) : Json()},
          {"now", pair.now ? Json(pair.now->name) : Json()},
          {"differs", pair.was && pair.now ? Json(pair.differs()) : Json()}};
}

// The one named, or else the counterpart of `now` in the other run; or with no other run, null.
Result<const Compile*> earlier_compile(const Request& request, const Compile& now) {
  if (!request.text("was").empty())
    return Request{request.parameters, earlier_side(request)}.compile("was");
  if (request.other == nullptr) return nullptr;
  for (const CompilePair& pair :
       pair_compiles(request.other->compiles(), request.analyses.compiles())) {
    if (pair.now == &now && pair.was != nullptr) return pair.was;
  }
  return Error{concat("The other run has no compile that corresponds to [", now.key(), "].")};
}

// Equal lines further than `context` from a change become one row that counts them.
Json describe_rows(const TextDiff& diff, const std::vector<TextDiff::Row>& rows, uint64_t context) {
  const std::vector<std::string_view> was = diff.was_lines();
  const std::vector<std::string_view> now = diff.now_lines();
  const auto side = [](uint32_t number, const std::vector<std::string_view>& lines) {
    return number == 0 ? Json() : Json{{"line", number}, {"text", lines[number - 1]}};
  };
  Json described = Json::array();
  const auto add = [&](size_t from, size_t to) {
    for (const TextDiff::Row& row : std::span(rows).first(to).subspan(from)) {
      described.push_back(
          {{"was", side(row.was, was)}, {"now", side(row.now, now)}, {"differs", row.differs}});
    }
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
      described.push_back({{"skipped", end - start - head - tail}});
      add(end - tail, end);
    }
    start = end;
  }
  return described;
}

}  // namespace

Result<Json> query_compile_diff(const Request& request) {
  const Result<const Compile*> now = request.compile("now");
  if (!now) return now.error();
  const Result<const Compile*> was = earlier_compile(request, **now);
  if (!was) return was.error();
  return Json{{"was", to_json(*was)},
              {"now", to_json(*now)},
              {"stages", to_array(*was != nullptr ? pair_stages(**was, **now) : pair_passes(**now),
                                  describe_stage)}};
}

Result<Json> query_artifact_diff(const Request& request) {
  const Result<Artifact> was =
      find_artifact(earlier_side(request).processes(), request.text("was"));
  if (!was) return was.error();
  const Result<Artifact> now = find_artifact(request.analyses.processes(), request.text("now"));
  if (!now) return now.error();
  const TextDiff diff(*was, *now, request.flag("raw"));
  const std::vector<TextDiff::Row> rows = diff.rows();
  const auto count = [&](uint32_t TextDiff::Row::* side) {
    return std::ranges::count_if(
        rows, [&](const TextDiff::Row& row) { return row.differs && row.*side != 0; });
  };
  return Json{{"was", to_json(*was)},
              {"now", to_json(*now)},
              {"removed", count(&TextDiff::Row::was)},
              {"added", count(&TextDiff::Row::now)},
              {"rows", describe_rows(diff, rows, request.count("context", kDefaultContext))}};
}

}  // namespace tlview
