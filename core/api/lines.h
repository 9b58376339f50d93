#pragma once

#include <variant>

#include "api/common/objects.h"

namespace tlview::api {

struct FacetChoices {
  TL_OBJECT(FacetChoices, "Each is a list with commas, in which `-name` leaves a value out.");
  TL_OPTIONAL(Text, rank);
  TL_OPTIONAL(Text, level);
  TL_OPTIONAL(Text, component);
  TL_OPTIONAL(Text, artifact);
  TL_OPTIONAL(Text, compile);
};

struct LineFilter {
  TL_OBJECT(LineFilter,
            "The core keeps its scan for as long as requests agree in all but `unfold`.");
  TL_FIELD(Omitted<uint64_t>, file,
           "An index into the summary's files. By default the process's, or the first.");
  TL_OPTIONAL(FacetChoices, only);
  TL_OPTIONAL(Text, search);
  TL_OPTIONAL(bool, raw, "Shows and searches lines with their prefixes.");
  TL_OPTIONAL(bool, fold);
  TL_OPTIONAL(bool, aside, "Has a scan of its own, so that the other is kept.");
  TL_OPTIONAL(Text, unfold, "Lines and ranges, with commas, whose folds are open.");
};

struct Fold {
  TL_OBJECT(Fold, "It runs from its row's `line` to `last`.");
  TL_FIELD(bool, open);
  TL_FIELD(uint64_t, last);
};

struct TextRow {
  TL_OBJECT(TextRow);
  TL_FIELD(uint64_t, line);
  TL_FIELD(Omitted<Fold>, fold, "On the first line of a long message.");
  TL_FIELD(std::optional<uint32_t>, rank);
  TL_FIELD(bool, starts, "It is the first line of its message.");
  TL_FIELD(TextOrNull, time);
  TL_FIELD(TextOrNull, level);
  TL_FIELD(Text, component);
  TL_FIELD(TextOrNull, origin);
  TL_FIELD(TextOrNull, artifact);
  TL_FIELD(TextOrNull, compile_id);
  TL_FIELD(TextOrNull, compile, "The compile's key.");
  TL_FIELD(Text, text);
  TL_FIELD(Omitted<uint64_t>, whole_bytes, "Present if `text` was cut.");
  TL_FIELD(Omitted<Texts>, parts,
           "`text` in pieces, of which every second one matches the search.");
  TL_FIELD(Omitted<Text>, file, "Only `tlview lines` adds it.");
};

struct FoldRow {
  TL_OBJECT(FoldRow, "Stands for `more` lines of a message, or for its `repeats`.");
  TL_FIELD(uint64_t, line);
  TL_FIELD(Fold, fold);
  TL_FIELD(std::optional<uint32_t>, rank);
  TL_FIELD(Omitted<uint32_t>, more);
  TL_FIELD(Omitted<uint32_t>, repeats);
  TL_FIELD(Omitted<Text>, file, "Only `tlview lines` adds it.");
};

using LineRow = std::variant<TextRow, FoldRow>;

struct FacetValue {
  TL_OBJECT(FacetValue);
  TL_FIELD(Text, value);
  TL_FIELD(uint64_t, lines);
};

struct FacetCounts {
  TL_OBJECT(FacetCounts);
  TL_FIELD(std::vector<FacetValue>, values);
  TL_FIELD(uint64_t, unlisted, "How many further values there are.");
};

struct Facets {
  TL_OBJECT(Facets);
  TL_FIELD(FacetCounts, rank);
  TL_FIELD(FacetCounts, level);
  TL_FIELD(FacetCounts, component);
  TL_FIELD(FacetCounts, artifact);
  TL_FIELD(FacetCounts, compile);
};

struct LinesRequest {
  TL_OBJECT(LinesRequest, "Lists the lines of a text, filtered and folded.");
  TL_INLINE(LineFilter, filter);
  TL_FIELD(Omitted<uint64_t>, scan,
           "How many bytes further to read before answering. By default all.");
  TL_FIELD(Omitted<uint64_t>, width, "The bytes at which a row's text is cut.");
  TL_FIELD(Omitted<uint64_t>, match_within,
           "Cuts text out to bring a first match this near its row's start.");
  TL_OPTIONAL(uint64_t, line, "Asks for `row_of_line`.");
  TL_OPTIONAL(bool, facets);
  TL_INLINE(Paging, paging);
};

struct Lines {
  TL_OBJECT(Lines, "Its counts, and its page's total, are of what has been scanned.");
  TL_FIELD(Text, file);
  TL_FIELD(uint64_t, files);
  TL_FIELD(bool, complete);
  TL_FIELD(uint64_t, scanned_bytes);
  TL_FIELD(uint64_t, bytes);
  TL_FIELD(uint64_t, lines, "In the whole file.");
  TL_FIELD(uint64_t, listed_lines);
  TL_FIELD(uint64_t, matching_lines);
  TL_FIELD(std::optional<uint64_t>, row_of_line, "Null until the scan has passed the line.");
  TL_FIELD(Omitted<Facets>, facets);
  TL_FIELD(std::vector<LineRow>, rows);
  TL_FIELD(Page, page);
};

struct LinesTextRequest {
  TL_OBJECT(LinesTextRequest,
            "Gives the lines of a range that a filter leaves, with their prefixes.");
  TL_INLINE(LineFilter, filter);
  TL_FIELD(Omitted<uint64_t>, first);
  TL_FIELD(Omitted<uint64_t>, last);
};

Result<Lines> answer(const LinesRequest& request, const Context& context);
Result<std::string> answer(const LinesTextRequest& request, const Context& context);

}  // namespace tlview::api
