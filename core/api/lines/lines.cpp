#include <algorithm>
#include <map>

#include "api/common.h"
#include "api/queries.h"
#include "base/text.h"
#include "console/listing.h"

namespace tlview {
namespace {

using console::Block;
using console::Listing;
using console::Row;

std::vector<const Input*> readable_inputs(const Log& log) {
  std::vector<const Input*> inputs;
  for (const Input& input : log.inputs) {
    if (!input.format.empty()) inputs.push_back(&input);
  }
  return inputs;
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

Result<Listing*> listing_for(const Request& request) {
  const std::vector<const Input*> inputs = readable_inputs(request.analyses.log());
  const uint64_t file = request.count("file", 0);
  if (file >= inputs.size()) return Error{"This log has no such file."};

  console::Filter filter{.input = inputs[static_cast<size_t>(file)],
                         .process = only_process(request.analyses),
                         .search = lower_case(request.text("search")),
                         .raw = request.flag("raw"),
                         .folds = request.flag("fold")};
  if (filter.process != nullptr && !request.parameters.contains("file")) {
    filter.input = filter.process->input;
  }
  const Json choices = request.parameters.value("only", Json());
  for (size_t facet = 0; choices.is_object() && facet < console::kFacetCount; ++facet) {
    const std::string list = Request{choices, request.analyses}.text(console::kFacetNames[facet]);
    filter.choices[facet] = console::Choice::parse(list);
  }
  // Only the latest is kept, with as much as it has scanned.
  auto& latest = request.analyses.shared<std::optional<Listing>>();
  if (!latest || latest->filter() != filter) latest.emplace(std::move(filter));
  Listing& listing = *latest;
  listing.unfold(parse_unfolded(request.text("unfold")));
  return &listing;
}

class RowWriter {
 public:
  RowWriter(const Request& request, const console::Filter& filter)
      : analyses_(request.analyses),
        filter_(filter),
        width_(request.count("width", UINT64_MAX)),
        match_within_(request.count("match_within", width_)) {}

  Json write(const Block& block, const Row& row) {
    const Block::Line& line = block.lines[row.line];
    const Block::Message& message = block.messages[line.message];
    Json json = {{"line", block.first_line + row.line}};
    if (row.fold != Row::Fold::kNone) {
      json["fold"] = {{"open", row.fold == Row::Fold::kOpen},
                      {"last", block.first_line + row.last}};
    }
    const console::Tags& tags = block.tags[message.tags];
    json["rank"] = or_null(tags.rank);
    if (row.kind != Row::Kind::kLine) {
      json[row.kind == Row::Kind::kMore ? "more" : "repeats"] = row.count;
      return json;
    }
    json["starts"] = message.first == row.line;
    json["time"] = text_or_null(block.time(message));
    json["level"] = text_or_null(tags.values[console::kLevel]);
    json["component"] = tags.values[console::kComponent];
    json["origin"] = text_or_null(tags.origin);
    json["artifact"] = text_or_null(tags.values[console::kArtifact]);
    json["compile_id"] = text_or_null(tags.values[console::kCompile]);
    const Compile* compile = find_compile(tags, block.first_line + row.line);
    json["compile"] = compile != nullptr ? Json(compile->key()) : Json();
    write_text(block.shown(line, filter_.raw), json);
    return json;
  }

 private:
  void write_text(std::string_view whole, Json& json) const {
    constexpr size_t kContextBytes = 24;
    const size_t match = filter_.find(whole);
    std::string text;
    size_t start = 0;
    if (match != kNotFound && match > std::max<uint64_t>(match_within_, 2 * kContextBytes)) {
      text = shorten(whole, kContextBytes);
      for (start = match - kContextBytes; start < match && is_continuation(whole[start]);) ++start;
    }
    text +=
        shorten(whole.substr(start), static_cast<size_t>(std::min<uint64_t>(width_, whole.size())));
    json["text"] = text;
    if (start != 0 || whole.size() > width_) json["whole_bytes"] = whole.size();
    if (match == kNotFound) return;

    Json parts = Json::array();
    size_t done = 0;
    for (size_t at = filter_.find(text); at != kNotFound; at = filter_.find(text, done)) {
      parts.push_back(text.substr(done, at - done));
      parts.push_back(text.substr(at, filter_.search.size()));
      done = at + filter_.search.size();
    }
    parts.push_back(text.substr(done));
    json["parts"] = std::move(parts);
  }

  // Ids start again after a reset, so of those with this one it is the last to have begun.
  const Compile* find_compile(const console::Tags& tags, uint64_t line) {
    if (!tags.id) return nullptr;
    const Compile* found = nullptr;
    for (const Compile* compile : compiles_with(tags.id)) {
      const Process& process = *compile->process;
      const bool is_alone = process.prefix.empty();
      if (process.input != filter_.input || !(is_alone || console::is_written_by(tags, process)))
        continue;
      const bool has_begun =
          !compile->records.empty() && process.records[compile->records.front()].line <= line;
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

Json describe_facet(const Listing& listing, console::Facet facet) {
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
  const auto describe = [](const Count* count) {
    return Json{{"value", count->value}, {"lines", count->lines}};
  };
  return {{"values", to_array(listed, describe)}, {"unlisted", all.size() - listed.size()}};
}

}  // namespace

Result<Json> query_lines(const Request& request) {
  const Result<Listing*> found = listing_for(request);
  if (!found) return found.error();
  Listing& listing = **found;
  listing.scan(request.count("scan", UINT64_MAX));

  const Input& input = *listing.filter().input;
  Json answer = {{"file", input.name},
                 {"files", readable_inputs(request.analyses.log()).size()},
                 {"complete", listing.is_complete()},
                 {"scanned_bytes", listing.scanned_bytes()},
                 {"bytes", input.bytes},
                 {"lines", input.lines},
                 {"listed_lines", listing.lines()},
                 {"matching_lines", listing.matching_lines()},
                 {"total", listing.rows()}};
  if (const uint64_t line = request.count("line", 0); line != 0) {
    answer["row_of_line"] = or_null(listing.row_of(line));
  }
  for (uint8_t facet = 0; request.flag("facets") && facet < console::kFacetCount; ++facet) {
    answer["facets"][console::kFacetNames[facet]] =
        describe_facet(listing, static_cast<console::Facet>(facet));
  }
  Json rows = Json::array();
  RowWriter writer(request, listing.filter());
  listing.visit_rows(
      request.count("from", 0), request.count("limit", UINT64_MAX),
      [&](const Block& block, const Row& row) { rows.push_back(writer.write(block, row)); });
  answer["rows"] = std::move(rows);
  return answer;
}

Result<std::string> read_lines(const Request& request) {
  const Result<Listing*> listing = listing_for(request);
  if (!listing) return listing.error();
  return (*listing)->text_of({request.count("first", 1), request.count("last", UINT64_MAX)});
}

}  // namespace tlview
