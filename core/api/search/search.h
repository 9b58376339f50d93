#pragma once

#include "api/common/objects.h"
#include "search/expression.h"

namespace tlview::api {

struct FileSpan {
  TL_OBJECT(FileSpan, "Where a line is, as `file_text` takes it.");
  TL_FIELD(uint64_t, file);
  TL_FIELD(uint64_t, from);
  TL_FIELD(uint64_t, size);
};

struct FoundLine {
  TL_OBJECT(FoundLine);
  TL_FIELD(Text, name, "An artifact's, or a file's.");
  TL_FIELD(uint64_t, line);
  TL_FIELD(bool, is_match, "Or else it is context.");
  TL_FIELD(TextOrNull, compile, "The compile's key.");
  TL_FIELD(Omitted<FileSpan>, in_file, "For a line of no artifact.");
  TL_FIELD(Omitted<Texts>, parts, "In place of `text`: pieces, of which every second is a match.");
  TL_FIELD(Omitted<Text>, text);
};

struct MatchCount {
  TL_OBJECT(MatchCount);
  TL_FIELD(Text, name);
  TL_FIELD(uint64_t, count);
};

struct SearchRequest {
  TL_OBJECT(SearchRequest, "Searches a slice of the log's text, which ends at `limit` rows.");
  TL_FIELD(Text, pattern);
  TL_OPTIONAL(search::Syntax, syntax);
  TL_OPTIONAL(bool, ignore_case);
  TL_OPTIONAL(bool, words, "Matches whole words.");
  TL_OPTIONAL(bool, lines, "Matches whole lines.");
  TL_OPTIONAL(bool, invert);
  TL_OPTIONAL(uint64_t, before, "Lines of context, as is `after`.");
  TL_OPTIONAL(uint64_t, after);
  TL_FIELD(Omitted<uint64_t>, most, "Matches in each artifact or file.");
  TL_OPTIONAL(bool, count, "Gives `counts`, and no rows.");
  TL_OPTIONAL(bool, parts);
  TL_FIELD(Omitted<uint64_t>, width, "The bytes at which `parts` are cut.");
  TL_FIELD(Omitted<uint64_t>, scan, "Ends the slice after about this many bytes.");
  TL_OPTIONAL(std::vector<uint64_t>, cursor,
              "The `next` of the slice before, from which `from` counts.");
  TL_INLINE(Paging, paging);
};

struct SearchSlice {
  TL_OBJECT(SearchSlice, "Its page counts the rows from the cursor to the end of the slice.");
  TL_FIELD(std::vector<FoundLine>, rows);
  TL_FIELD(std::vector<MatchCount>, counts, "A name may come more than once.");
  TL_FIELD(uint64_t, done, "The bytes searched so far, of `total`.");
  TL_FIELD(uint64_t, total);
  TL_FIELD(std::optional<std::vector<uint64_t>>, next, "Null at the end.");
  TL_FIELD(Omitted<Page>, page);
};

Result<SearchSlice> answer(const SearchRequest& request, const Context& context);

}  // namespace tlview::api
