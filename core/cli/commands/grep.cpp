#include "base/string_map.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

// What is printed. Of several that are asked for, the first wins.
enum class Listing : uint8_t { kNothing, kNames, kCounts, kMatches, kLines };

Listing listing_of(const Arguments& arguments) {
  if (arguments.has("--quiet")) return Listing::kNothing;
  if (arguments.has("--files-with-matches")) return Listing::kNames;
  if (arguments.has("--count")) return Listing::kCounts;
  return arguments.has("--only-matching") ? Listing::kMatches : Listing::kLines;
}

Result<Json> search_request(const Arguments& arguments, const std::string& pattern) {
  constexpr uint64_t kSliceBytes = uint64_t{32} << 20U;
  constexpr uint64_t kSliceRows = 10'000;
  const bool is_fixed = arguments.has("--fixed-strings");
  const bool is_extended = arguments.has("--extended-regexp");
  if (is_fixed && is_extended) return Error{"-E and -F cannot be combined."};

  const Listing listing = listing_of(arguments);
  const bool has_colour = !arguments.has("--json") && !styled(Style::kRed, "-").starts_with('-');
  Json request = {{"query", "search"},
                  {"pattern", pattern},
                  {"syntax", is_fixed ? "plain" : (is_extended ? "extended" : "basic")},
                  {"ignore_case", arguments.has("--ignore-case")},
                  {"words", arguments.has("--word-regexp")},
                  {"lines", arguments.has("--line-regexp")},
                  {"invert", arguments.has("--invert-match")},
                  {"count", listing == Listing::kNames || listing == Listing::kCounts},
                  {"parts", listing == Listing::kMatches || has_colour},
                  {"scan", kSliceBytes},
                  {"limit", listing == Listing::kNothing ? 1 : kSliceRows}};
  // -A and -B win over -C.
  for (const auto& [option, parameter] : {std::pair{"--context", "before"},
                                          {"--context", "after"},
                                          {"--before-context", "before"},
                                          {"--after-context", "after"},
                                          {"--max-count", "most"}}) {
    const Result<std::optional<uint64_t>> number = arguments.number(option);
    if (!number) return number.error();
    const bool applies = listing == Listing::kLines || parameter == std::string_view("most");
    if (*number && applies) request[parameter] = **number;
  }
  return request;
}

// Turns the rows of a search into grep's output, slice by slice.
class GrepPrinter {
 public:
  GrepPrinter(const Arguments& arguments, bool has_context)
      : listing_(listing_of(arguments)),
        as_json_(arguments.has("--json")),
        has_names_(!arguments.has("--no-filename")),
        has_numbers_(arguments.has("--line-number")),
        has_context_(has_context) {}

  bool has_matches() const { return has_matches_; }
  bool wants_more() const { return listing_ != Listing::kNothing || !has_matches_; }

  std::string add(Json& rows) {
    std::string text;
    for (Json& row : rows) {
      if (listing_ == Listing::kNames || listing_ == Listing::kCounts) {
        add_count(row);
      } else if (listing_ != Listing::kNothing) {
        text += as_json_ ? render_json(row) : render(row);
      }
      has_matches_ = true;
    }
    return text;
  }

  std::string finish() const {
    if (listing_ == Listing::kNothing) return "";
    if (listing_ == Listing::kNames || listing_ == Listing::kCounts) return render_counts();
    if (!as_json_) return "";
    return has_matches_ ? "\n]}\n" : "{\"schema\": 1, \"lines\": []}\n";
  }

 private:
  // A file's own lines lie between its artifacts, so its name comes many times.
  void add_count(const Json& row) {
    const auto [entry, is_new] = indexes_.try_emplace(text_of(row["name"]), counts_.size());
    if (is_new) counts_.emplace_back(entry->first, 0);
    counts_[entry->second].second += row["count"].get<uint64_t>();
  }

  std::string render_counts() const {
    std::string text;
    Json counts = Json::array();
    uint64_t total = 0;
    for (const auto& [name, count] : counts_) {
      total += count;
      counts.push_back({{"name", name}, {"count", count}});
      text += concat(styled(Style::kCyan, printable(name)),
                     listing_ == Listing::kCounts ? concat(':', count) : "", '\n');
    }
    if (as_json_) return to_text(with_schema({{"total", total}, {"counts", counts}}), 1) + '\n';
    return listing_ == Listing::kCounts && !has_names_ ? concat(total, '\n') : text;
  }

  std::string render_json(Json& row) const {
    row.erase("in_file");
    return concat(has_matches_ ? ",\n" : "{\"schema\": 1, \"lines\": [\n", to_text(row));
  }

  std::string render(const Json& row) {
    const std::pair place(text_of(row["name"]), row["line"].get<uint64_t>());
    const bool follows = place.first == last_.first && place.second == last_.second + 1;
    last_ = place;
    const char separator = row["is_match"] == true ? ':' : '-';
    std::string lead;
    if (has_names_) lead += styled(Style::kCyan, printable(place.first)) + separator;
    if (has_numbers_) lead += styled(Style::kGreen, concat(place.second)) + separator;

    std::string text;
    if (has_context_ && has_matches_ && !follows) text = styled(Style::kDim, "--") + '\n';
    if (row.contains("text")) return concat(text, lead, printable(text_of(row["text"])), '\n');
    if (listing_ == Listing::kLines) text += lead;
    bool is_match = true;
    for (const Json& part : row["parts"]) {
      is_match = !is_match;
      const std::string plain = printable(text_of(part));
      if (listing_ == Listing::kLines) {
        text += is_match ? styled(Style::kRed, plain) : plain;
      } else if (is_match) {
        text += concat(lead, styled(Style::kRed, plain), '\n');
      }
    }
    return listing_ == Listing::kLines ? text + '\n' : text;
  }

  Listing listing_;
  bool as_json_;
  bool has_names_;
  bool has_numbers_;
  bool has_context_;
  bool has_matches_ = false;
  std::pair<std::string, uint64_t> last_;
  std::vector<std::pair<std::string, uint64_t>> counts_;
  StringMap<size_t> indexes_;
};

Result<Exit> run_grep(const Arguments& arguments) {
  std::span<const std::string> paths = arguments.operands;
  std::vector<std::string> patterns = arguments.values("--regexp");
  if (patterns.empty() && !paths.empty()) {
    patterns.push_back(paths.front());
    paths = paths.subspan(1);
  }
  if (paths.empty()) return Error{"grep takes a pattern and a log. See tlview grep --help"};
  Result<Json> request = search_request(arguments, join(patterns, "\n"));
  if (!request) return request.error();
  Result<OpenLog> log = OpenLog::open(paths, arguments);
  if (!log) return log.error();

  GrepPrinter printer(arguments, request->contains("before") || request->contains("after"));
  do {
    Result<Json> slice = log->query(*request);
    if (!slice) return slice.error();
    if (const Status written = write_out(printer.add((*slice)["rows"])); !written)
      return written.error();
    (*request)["cursor"] = (*slice)["next"];
  } while (!(*request)["cursor"].is_null() && printer.wants_more());

  const Result<Exit> concluded = log->conclude(printer.finish());
  if (!concluded) return concluded.error();
  return printer.has_matches() ? Exit::kRead : Exit::kCheckFailed;
}

}  // namespace

Command grep_command() {
  std::vector<Option> options = report_options({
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
