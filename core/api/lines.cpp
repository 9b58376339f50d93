#include "api/lines.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/ranges.h"
#include "base/text.h"
#include "console/listing.h"

namespace tlview::api {
namespace {

using console::Block;
using console::Listing;
using console::Row;

// The console output, or every file of a log that has none.
std::vector<const Input*> readable_inputs(const Log& log) {
  std::vector<const Input*> all;
  for (const Input& input : log.inputs) {
    if (!input.format.empty()) all.push_back(&input);
  }
  const auto console =
      those_where(all, [](const Input* each) { return each->has(Facet::kConsole); });
  return console.empty() ? all : console;
}

// The process that the request is narrowed to, if there are others.
const Process* only_process(const Analyses& analyses) {
  const bool is_narrowed = analyses.processes().size() < analyses.log().processes.size();
  return is_narrowed ? analyses.processes().front() : nullptr;
}

// "12" or "12-20".
std::optional<console::LineRange> parse_line_range(std::string_view text) {
  const auto first = parse_integer<uint64_t>(before(text, "-"));
  const auto last = parse_integer<uint64_t>(after_last(text, "-"));
  if (!first || !last || *last < *first) return std::nullopt;
  return console::LineRange{*first, *last};
}

console::Unfolded parse_unfolded(std::string_view list) {
  // Each block that a range touches is parsed again, before the answer.
  constexpr uint64_t kMaxRangeLines = 10'000;
  console::Unfolded unfolded;
  for (const std::string_view text : split(list, ",")) {
    const auto range = parse_line_range(text);
    if (!range) continue;
    unfolded.push_back(
        {range->first, range->first + std::min(range->last - range->first, kMaxRangeLines)});
  }
  return unfolded;
}

Result<Listing*> listing_for(const LineFilter& asked, Analyses& analyses) {
  const std::vector<const Input*> inputs = readable_inputs(analyses.log());
  const uint64_t file = asked.file.value_or(0);
  if (file >= inputs.size()) return not_found("This log has no such file.");
  const auto parse = console::Choice::parse;
  const FacetChoices& only = asked.only;
  console::Filter filter{.input = inputs[static_cast<size_t>(file)],
                         .process = only_process(analyses),
                         .choices = {parse(only.rank), parse(only.level), parse(only.component),
                                     parse(only.artifact), parse(only.compile)},
                         .search = lower_case(asked.search),
                         .raw = asked.raw,
                         .folds = asked.fold};
  const auto own = std::ranges::find_if(inputs, [&](const Input* each) {
    return filter.process != nullptr && filter.process->wrote_to(*each);
  });
  if (own != inputs.end() && !asked.file) filter.input = *own;
  // Only the latest is kept, with as much as it has scanned.
  auto& latest = analyses.shared<std::array<std::optional<Listing>, 2>>().at(asked.aside ? 1 : 0);
  if (!latest || latest->filter() != filter) latest.emplace(std::move(filter));
  Listing& listing = *latest;
  listing.unfold(parse_unfolded(asked.unfold));
  return &listing;
}

class RowWriter {
 public:
  RowWriter(const LinesRequest& request, const Analyses& analyses, const console::Filter& filter)
      : analyses_(analyses),
        filter_(filter),
        width_(request.width.value_or(UINT64_MAX)),
        match_within_(request.match_within.value_or(width_)) {}

  LineRow write(const Block& block, const Row& row) {
    const Block::Line& line = block.lines[row.line];
    const Block::Message& message = block.messages[line.message];
    const console::Tags& tags = block.tags[message.tags];
    const uint64_t number = block.first_line + row.line;
    const Fold fold = {.open = row.fold == Row::Fold::kOpen, .last = block.first_line + row.last};
    if (row.kind != Row::Kind::kLine) {
      return FoldRow{.line = number,
                     .fold = fold,
                     .rank = tags.rank,
                     .more = only_if(row.kind == Row::Kind::kMore, row.count),
                     .repeats = only_if(row.kind == Row::Kind::kRepeats, row.count)};
    }
    TextRow written = {.line = number,
                       .fold = only_if(row.fold != Row::Fold::kNone, fold),
                       .rank = tags.rank,
                       .starts = message.first == row.line,
                       .time = block.time(message),
                       .level = tags.values[console::kLevel],
                       .component = tags.values[console::kComponent],
                       .origin = tags.origin,
                       .artifact = tags.values[console::kArtifact],
                       .compile_id = tags.values[console::kCompile],
                       .compile = key_of(find_compile(tags, number))};
    write_text(block.shown(line, filter_.raw), written);
    return written;
  }

 private:
  void write_text(std::string_view whole, TextRow& row) const {
    constexpr size_t kContextBytes = 24;
    const size_t match = filter_.find(whole);
    std::string& text = row.text;
    size_t start = 0;
    if (match != kNotFound && match > std::max<uint64_t>(match_within_, 2 * kContextBytes)) {
      text = shorten(whole, kContextBytes);
      for (start = match - kContextBytes; start < match && is_continuation(whole[start]);) ++start;
    }
    text +=
        shorten(whole.substr(start), static_cast<size_t>(std::min<uint64_t>(width_, whole.size())));
    if (start != 0 || whole.size() > width_) row.whole_bytes = whole.size();
    if (match == kNotFound) return;

    Texts& parts = row.parts.emplace();
    size_t done = 0;
    for (size_t at = filter_.find(text); at != kNotFound; at = filter_.find(text, done)) {
      parts.push_back(text.substr(done, at - done));
      parts.push_back(text.substr(at, filter_.search.size()));
      done = at + filter_.search.size();
    }
    parts.push_back(text.substr(done));
  }

  // Ids start again after a reset, so of those with this one it is the last to have begun.
  const Compile* find_compile(const console::Tags& tags, uint64_t line) {
    if (!tags.id) return nullptr;
    const Compile* found = nullptr;
    for (const Compile* compile : compiles_with(tags.id)) {
      const Process& process = *compile->process;
      const bool is_alone = process.prefix.empty();
      if (!process.wrote_to(*filter_.input) || !(is_alone || console::is_written_by(tags, process)))
        continue;
      const bool has_begun = process.input == filter_.input && !compile->records.empty() &&
                             process.records[compile->records.front()].line <= line;
      if (found == nullptr || has_begun) found = compile;
    }
    return found;
  }

  const std::vector<const Compile*>& compiles_with(const CompileId& id) {
    const auto [entry, is_new] = compiles_.try_emplace(id);
    if (is_new) {
      std::ranges::copy_if(analyses_.compiles(), std::back_inserter(entry->second),
                           [&id](const Compile* compile) { return compile->id == id; });
    }
    return entry->second;
  }

  const Analyses& analyses_;
  const console::Filter& filter_;
  uint64_t width_;
  uint64_t match_within_;
  std::map<CompileId, std::vector<const Compile*>> compiles_;
};

FacetCounts describe_facet(const Listing& listing, console::Facet facet) {
  constexpr size_t kMaxValues = 500;
  using Count = console::FacetCounts::Count;
  const std::vector<Count>& all = listing.counts().of(facet);
  const console::Choice& choice = listing.filter().choices[facet];
  std::vector<const Count*> listed;
  for (const Count& count : all) {
    const bool is_named = choice.allows(count.value) != choice.only.empty();
    if (listed.size() < kMaxValues || is_named) listed.push_back(&count);
  }
  std::ranges::stable_sort(listed, {}, [facet](const Count* count) -> int64_t {
    if (facet == console::kRank) return parse_integer<int64_t>(count->value).value_or(0);
    if (facet == console::kLevel) {
      return std::ranges::find(console::kLevels, count->value) - console::kLevels.begin();
    }
    return facet == console::kCompile ? 0 : -static_cast<int64_t>(count->lines);
  });
  const auto describe = [](const Count* count) { return FacetValue{count->value, count->lines}; };
  return {.values = map_each(listed, describe), .unlisted = all.size() - listed.size()};
}

}  // namespace

Result<Lines> answer(const LinesRequest& request, const Context& context) {
  TL_TRY(auto* found, listing_for(request.filter, context.analyses));
  Listing& listing = *found;
  listing.scan(request.scan.value_or(UINT64_MAX));
  const Input& input = *listing.filter().input;
  Lines lines = {.file = input.name,
                 .files = readable_inputs(context.analyses.log()).size(),
                 .complete = listing.is_complete(),
                 .scanned_bytes = listing.scanned_bytes(),
                 .bytes = input.bytes,
                 .lines = input.lines,
                 .listed_lines = listing.lines(),
                 .matching_lines = listing.matching_lines(),
                 .row_of_line = request.line != 0 ? listing.row_of(request.line) : std::nullopt,
                 .page = request.paging.within(listing.rows())};
  if (request.facets) {
    const auto of = [&](console::Facet facet) { return describe_facet(listing, facet); };
    lines.facets = Facets{of(console::kRank), of(console::kLevel), of(console::kComponent),
                          of(console::kArtifact), of(console::kCompile)};
  }
  RowWriter writer(request, context.analyses, listing.filter());
  listing.visit_rows(
      lines.page.from, request.paging.limit.value_or(UINT64_MAX),
      [&](const Block& block, const Row& row) { lines.rows.push_back(writer.write(block, row)); });
  return lines;
}

Result<std::string> answer(const LinesTextRequest& request, const Context& context) {
  TL_TRY(auto* listing, listing_for(request.filter, context.analyses));
  return listing->text_of({request.first.value_or(1), request.last.value_or(UINT64_MAX)});
}

}  // namespace tlview::api
