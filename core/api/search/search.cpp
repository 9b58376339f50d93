#include <array>

#include "api/common.h"
#include "api/queries.h"
#include "api/search/presentation.h"
#include "base/json_members.h"
#include "base/text.h"
#include "base/wording.h"
#include "search/scan.h"

namespace tlview {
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

Result<search::Cursor> cursor_of(const Request& request) {
  search::Cursor cursor;
  const Json& given = member(request.parameters, "cursor");
  if (given.is_null()) return cursor;
  const auto numbers = numbers_of(cursor);
  bool is_valid = given.is_array() && given.size() == numbers.size();
  for (size_t i = 0; is_valid && i < numbers.size(); ++i) {
    is_valid = given[i].is_number_unsigned();
    if (is_valid) *numbers[i] = given[i].get<uint64_t>();
  }
  if (is_valid && cursor.unlisted.offset <= cursor.searched) return cursor;
  return Error{"This is not a cursor that a search gave."};
}

Result<search::Pattern> pattern_of(const Request& request) {
  using search::Syntax;
  const std::string syntax = request.text("syntax");
  search::PatternOptions options{.ignores_case = request.flag("ignore_case"),
                                 .whole_words = request.flag("words"),
                                 .whole_lines = request.flag("lines")};
  if (syntax == "basic" || syntax == "extended") {
    options.syntax = syntax == "basic" ? Syntax::kBasic : Syntax::kExtended;
  } else if (!syntax.empty() && syntax != "plain") {
    return Error{concat("There is no syntax called ", code(syntax), ".")};
  }
  return search::Pattern::compile(request.text("pattern"), options);
}

class FoundRows {
 public:
  FoundRows(const Request& request, search::Pattern& pattern)
      : pattern_(pattern),
        only_counts_(request.flag("count")),
        has_parts_(request.flag("parts")),
        width_(request.count("width", UINT64_MAX)) {}

  size_t size() const { return rows_.size(); }

  void add(const search::FoundLine& line, uint64_t file) {
    if (!only_counts_) {
      rows_.push_back(describe(line, file));
    } else if (line.is_match) {
      const std::pair document(line.input, line.document());
      if (std::exchange(counted_, document) != document) counts_.emplace_back(name_of(line), 0);
      ++counts_.back().second;
    }
  }

  Json take() {
    for (const auto& [name, count] : counts_) rows_.push_back({{"name", name}, {"count", count}});
    return std::move(rows_);
  }

 private:
  const std::string& name_of(const search::FoundLine& line) {
    return line.is_in_artifact ? names_.of(*line.process, *line.record) : line.input->name;
  }

  Json describe(const search::FoundLine& line, uint64_t file) {
    const Compile* compile = line.record ? line.process->compile_of(*line.record) : nullptr;
    Json row;
    row["name"] = name_of(line);
    row["line"] = line.number();
    row["is_match"] = line.is_match;
    row["compile"] = compile != nullptr ? Json(compile->key()) : Json();
    if (!line.is_in_artifact) {
      row["in_file"] = {{"file", file}, {"from", line.mark.offset}, {"size", line.text.size() + 1}};
    }
    if (has_parts_) {
      row["parts"] = parts_of(
          line.text, line.is_match ? pattern_.matches_in(line.text) : std::vector<search::Match>(),
          width_);
    } else {
      row["text"] = line.text;
    }
    return row;
  }

  search::Pattern& pattern_;
  bool only_counts_;
  bool has_parts_;
  uint64_t width_;
  ArtifactNames names_;
  Json rows_ = Json::array();
  std::pair<const Input*, uint64_t> counted_;
  std::vector<std::pair<std::string, uint64_t>> counts_;
};

}  // namespace

Result<Json> query_search(const Request& request) {
  Result<search::Pattern> pattern = pattern_of(request);
  if (!pattern) return pattern.error();
  Result<search::Cursor> cursor = cursor_of(request);
  if (!cursor) return cursor.error();
  const search::ScanOptions options{.inverts = request.flag("invert"),
                                    .lines_before = request.count("before", 0),
                                    .lines_after = request.count("after", 0),
                                    .most_matches = request.count("most", UINT64_MAX)};
  if (std::max(options.lines_before, options.lines_after) > kMaxContextLines)
    return Error{
        concat("A match has at most ", format_count(kMaxContextLines), " lines of context.")};

  FoundRows rows(request, *pattern);
  const uint64_t limit = request.count("limit", UINT64_MAX);
  const search::Progress progress =
      search::scan(request.analyses.log(), request.analyses.processes(), *pattern, options,
                   request.count("scan", UINT64_MAX), *cursor, [&](const search::FoundLine& line) {
                     rows.add(line, cursor->file);
                     return rows.size() < limit;
                   });

  Json answer;
  answer["rows"] = rows.take();
  answer["done"] = progress.searched_bytes;
  answer["total"] = progress.bytes;
  answer["next"] = progress.is_complete
                       ? Json()
                       : to_array(numbers_of(*cursor), [](const uint64_t* each) { return *each; });
  return answer;
}

}  // namespace tlview
