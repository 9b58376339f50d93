#include "api/search/search.h"

#include <algorithm>
#include <array>

#include "api/search/presentation.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "search/scan.h"

namespace tlview::api {
namespace {

constexpr uint64_t kMaxContextLines = 1000;

// A client hands these back as it got them.
auto numbers_of(search::Cursor& cursor) {
  return std::array{&cursor.file,
                    &cursor.searched,
                    &cursor.unlisted.offset,
                    &cursor.unlisted.line,
                    &cursor.unlisted.payload_lines,
                    &cursor.lines_owed,
                    &cursor.last_document,
                    &cursor.last_artifact,
                    &cursor.matches_in_artifact,
                    &cursor.matches_in_file};
}

Result<search::Cursor> cursor_of(const std::vector<uint64_t>& given) {
  search::Cursor cursor;
  if (given.empty()) return cursor;
  const auto numbers = numbers_of(cursor);
  for (size_t i = 0; i < std::min(numbers.size(), given.size()); ++i) *numbers[i] = given[i];
  if (given.size() == numbers.size() && cursor.unlisted.offset <= cursor.searched) return cursor;
  return bad_request("This is not a cursor that a search gave.");
}

// Gathers what a scan finds.
struct Finds {
  const SearchRequest& request;
  search::Pattern& pattern;
  SearchSlice slice = {};
  uint64_t rows = 0;  // with those that are skipped
  ArtifactNames names = {};
  std::pair<const Input*, uint64_t> counted = {};

  // Returns whether there is room for more.
  bool add(const search::FoundLine& line, uint64_t file) {
    if (!request.count) {
      if (rows++ >= request.paging.from.value_or(0))
        slice.rows.push_back(describe_line(line, file));
    } else if (line.is_match) {
      const std::pair document(line.input, line.document());
      if (std::exchange(counted, document) != document) slice.counts.push_back({name_for(line)});
      ++slice.counts.back().count;
    }
    return slice.rows.size() < request.paging.limit.value_or(UINT64_MAX);
  }

  const std::string& name_for(const search::FoundLine& line) {
    return line.is_in_artifact ? names.of(*line.process, *line.record) : line.input->name;
  }

  FoundLine describe_line(const search::FoundLine& line, uint64_t file) {
    FoundLine row = {
        .name = name_for(line),
        .line = line.number(),
        .is_match = line.is_match,
        .compile = key_of(line.record ? line.process->compile_of(*line.record) : nullptr)};
    if (!line.is_in_artifact) row.in_file = FileSpan{file, line.mark.offset, line.text.size() + 1};
    if (request.parts) {
      row.parts = parts_of(
          line.text, line.is_match ? pattern.matches_in(line.text) : std::vector<search::Match>(),
          request.width.value_or(UINT64_MAX));
    } else {
      row.text = line.text;
    }
    return row;
  }
};

}  // namespace

Result<SearchSlice> answer(const SearchRequest& request, const Context& context) {
  Result<search::Pattern> pattern =
      search::Pattern::compile(request.pattern, {.syntax = request.syntax,
                                                 .ignores_case = request.ignore_case,
                                                 .whole_words = request.words,
                                                 .whole_lines = request.lines});
  if (!pattern) return bad_request(pattern.error().message);
  TL_TRY(search::Cursor cursor, cursor_of(request.cursor));
  if (std::max(request.before, request.after) > kMaxContextLines)
    return Error{
        concat("A match has at most ", format_count(kMaxContextLines), " lines of context."),
        ErrorCode::kTooLarge};

  Finds finds = {request, *pattern};
  const search::ScanOptions options = {.inverts = request.invert,
                                       .lines_before = request.before,
                                       .lines_after = request.after,
                                       .most_matches = request.most.value_or(UINT64_MAX)};
  const search::Progress progress =
      search::scan(context.analyses.log(), context.processes(), *pattern, options,
                   request.scan.value_or(UINT64_MAX), cursor,
                   [&](const search::FoundLine& line) { return finds.add(line, cursor.file); });
  SearchSlice& slice = finds.slice;
  slice.done = progress.searched_bytes;
  slice.total = progress.bytes;
  if (!progress.is_complete)
    slice.next = map_each(numbers_of(cursor), [](const uint64_t* each) { return *each; });
  if (request.paging.is_asked())
    slice.page = Page{.from = finds.rows - slice.rows.size(),
                      .total = finds.rows,
                      .next = only_if(!progress.is_complete, finds.rows)};
  return std::move(slice);
}

}  // namespace tlview::api
