#include <functional>
#include <span>

#include "api/search/search.h"
#include "base/ranges.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/row_stream.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

struct FoundLines {
  TL_OBJECT(FoundLines);
  TL_FIELD(std::vector<api::FoundLine>, lines);
  TL_FIELD(Omitted<api::Page>, page);
};

struct MatchCounts {
  TL_OBJECT(MatchCounts);
  TL_FIELD(uint64_t, total);
  TL_FIELD(std::vector<api::MatchCount>, counts);
  TL_FIELD(Omitted<api::Page>, page);
};

// What is printed. Of several that are asked for, the first wins.
enum class Listing : uint8_t { kNothing, kNames, kCounts, kMatches, kLines };

Listing listing_of(const Arguments& arguments) {
  if (arguments.has("--quiet")) return Listing::kNothing;
  if (arguments.has("--files-with-matches")) return Listing::kNames;
  if (arguments.has("--count")) return Listing::kCounts;
  return arguments.has("--only-matching") ? Listing::kMatches : Listing::kLines;
}

Result<api::SearchRequest> search_request(const Arguments& arguments, const std::string& pattern) {
  constexpr uint64_t kSliceBytes = uint64_t{32} << 20U;
  constexpr uint64_t kSliceRows = 10'000;
  const bool is_fixed = arguments.has("--fixed-strings");
  const bool is_extended = arguments.has("--extended-regexp");
  if (is_fixed && is_extended) return Error{"-E and -F cannot be combined."};
  const Listing listing = listing_of(arguments);
  const bool has_colour = !arguments.has("--json") && !styled(Style::kRed, "-").starts_with('-');
  api::SearchRequest request = {.pattern = pattern,
                                .ignore_case = arguments.has("--ignore-case"),
                                .words = arguments.has("--word-regexp"),
                                .lines = arguments.has("--line-regexp"),
                                .invert = arguments.has("--invert-match"),
                                .count = listing == Listing::kNames || listing == Listing::kCounts,
                                .parts = listing == Listing::kMatches || has_colour,
                                .scan = kSliceBytes,
                                .paging = {.limit = listing == Listing::kNothing ? 1 : kSliceRows}};
  if (!is_fixed) request.syntax = is_extended ? search::Syntax::kExtended : search::Syntax::kBasic;
  // -A and -B win over -C.
  for (const auto& [option, lines] : {std::pair{"--context", &request.before},
                                      {"--context", &request.after},
                                      {"--before-context", &request.before},
                                      {"--after-context", &request.after}}) {
    TL_TRY(const std::optional<uint64_t> number, arguments.number(option));
    if (listing == Listing::kLines) *lines = number.value_or(*lines);
  }
  TL_TRY(request.most, arguments.number("--max-count"));
  return request;
}

// Turns the slices of a search into grep's output.
class GrepPrinter {
 public:
  GrepPrinter(const Arguments& arguments, const api::Paging& paging)
      : arguments_(arguments),
        paging_(paging),
        listing_(listing_of(arguments)),
        has_names_(!arguments.has("--no-filename")),
        has_numbers_(arguments.has("--line-number")),
        has_context_(listing_ == Listing::kLines &&
                     (arguments.has("--context") || arguments.has("--before-context") ||
                      arguments.has("--after-context"))),
        rows_(arguments.has("--json"), paging) {}

  bool has_matches() const { return has_matches_; }
  bool wants_more() const {
    return !has_matches_ || (listing_ != Listing::kNothing && rows_.wants_more());
  }

  Status add(api::SearchSlice& slice) {
    has_matches_ = has_matches_ || !slice.rows.empty() || !slice.counts.empty();
    if (listing_ == Listing::kNothing) return Done{};
    for (api::FoundLine& row : slice.rows) {
      row.in_file.reset();
      rows_.add(row, [this](const api::FoundLine& each) { return render(each); });
    }
    // A file's own lines lie between its artifacts, so its name comes many times.
    for (const auto& [name, count] : slice.counts) counts_.of(name, {name}).count += count;
    return rows_.flush();
  }

  std::string finish() const {
    if (listing_ == Listing::kNothing) return "";
    return listing_ == Listing::kNames || listing_ == Listing::kCounts ? render_counts()
                                                                       : rows_.ending();
  }

 private:
  std::string render_counts() const {
    MatchCounts counted = {.counts = paging_.list(counts_.items, std::identity()),
                           .page = paging_.page(counts_.items.size())};
    for (const api::MatchCount& each : counts_.items) counted.total += each.count;
    if (arguments_.has("--json")) return as_json(counted);
    if (listing_ == Listing::kCounts && !has_names_) return concat(counted.total, '\n');
    return render_each(counted.counts, [this](const api::MatchCount& each) {
      return concat(styled(Style::kCyan, printable(each.name)),
                    listing_ == Listing::kCounts ? concat(':', each.count) : "", '\n');
    });
  }

  std::string render(const api::FoundLine& row) {
    const bool follows =
        last_.second == 0 || (row.name == last_.first && row.line == last_.second + 1);
    last_ = {row.name, row.line};
    const char separator = row.is_match ? ':' : '-';
    std::string lead;
    if (has_names_) lead += styled(Style::kCyan, printable(row.name)) + separator;
    if (has_numbers_) lead += styled(Style::kGreen, concat(row.line)) + separator;
    std::string text = has_context_ && !follows ? styled(Style::kDim, "--") + '\n' : "";
    if (!row.parts) return concat(text, lead, printable(text_of(row.text)), '\n');
    if (listing_ == Listing::kLines) return concat(text, lead, render_parts(*row.parts), '\n');
    for (size_t match = 1; match < row.parts->size(); match += 2)
      text += concat(lead, styled(Style::kRed, printable((*row.parts)[match])), '\n');
    return text;
  }

  const Arguments& arguments_;
  api::Paging paging_;
  Listing listing_;
  bool has_names_;
  bool has_numbers_;
  bool has_context_;
  bool has_matches_ = false;
  RowStream<FoundLines> rows_;
  std::pair<std::string, uint64_t> last_;
  Grouped<std::string, api::MatchCount> counts_;
};

Result<Exit> run_grep(const Arguments& arguments) {
  std::span<const std::string> paths = arguments.operands;
  std::vector<std::string> patterns = arguments.values("--regexp");
  if (patterns.empty() && !paths.empty()) {
    patterns.push_back(paths.front());
    paths = paths.subspan(1);
  }
  if (paths.empty()) return Error{"grep takes a pattern and a log. See tlview grep --help"};
  TL_TRY(api::SearchRequest request, search_request(arguments, join(patterns, "\n")));
  TL_TRY(OpenLog log, OpenLog::open(paths, arguments));

  GrepPrinter printer(arguments, log.paging);
  do {
    TL_TRY(api::SearchSlice slice, log.ask(request));
    TL_CHECK(printer.add(slice));
    request.cursor = slice.next.value_or(std::vector<uint64_t>());
  } while (!request.cursor.empty() && printer.wants_more());
  TL_CHECK(log.conclude(printer.finish()));
  return printer.has_matches() ? Exit::kRead : Exit::kCheckFailed;
}

}  // namespace

Command grep_command() {
  std::vector<Option> options = report_options<FoundLines, MatchCounts>({
      {"--regexp", "PATTERN", "Look for this; repeat it for any of several", "-e"},
      {"--extended-regexp", "", "Patterns are extended regular expressions, not basic ones", "-E"},
      {"--fixed-strings", "", "Patterns are plain text", "-F"},
      {"--ignore-case", "", "Ignore the case of ASCII letters", "-i"},
      {"--word-regexp", "", "Match whole words", "-w"},
      {"--line-regexp", "", "Match whole lines", "-x"},
      {"--invert-match", "", "Select the lines that do not match", "-v"},
      {"--max-count", "N", "Select at most N lines of each artifact or file", "-m"},
      {"--count", "", "Print a count for each name that has matches; with -h, the total", "-c"},
      {"--files-with-matches", "", "Print only the names that have matches", "-l"},
      {"--only-matching", "", "Print each match alone", "-o"},
      {"--quiet", "", "Print nothing, and stop at the first match", "-q"},
      {"--line-number", "", "Print each line's number in its artifact or file", "-n"},
      {"--no-filename", "", "Leave off the names", "-h"},
      {"--after-context", "N", "Print N lines after each match", "-A"},
      {"--before-context", "N", "Print N lines before each match", "-B"},
      {"--context", "N", "Print N lines on both sides", "-C"},
  });
  // Here, status 1 means that nothing matched.
  std::erase_if(options, [](const Option& option) { return option.name == "--strict"; });
  return {"grep",
          "PATTERN PATH...",
          "Search every artifact and record, and exit with 1 if nothing matches",
          "tlview grep -n -C 2 'aten.embedding' trace/\n"
          "tlview grep -l extern_kernels trace/   (names for tlview cat)\n"
          "tlview grep -Eoh 'triton_\\w+_fused_\\w+' trace/ | sort | uniq -c",
          std::move(options),
          run_grep};
}

}  // namespace tlview::cli
