#include "search/scan.h"

#include "base/ranges.h"
#include "base/text.h"
#include "console/filter.h"
#include "importers/torch_logs/line.h"

namespace tlview::search {
namespace {

// Which of an input's lines are those of the chosen processes.
class Authors {
 public:
  Authors(const Log& log, const Input& input, const Processes& chosen) {
    for (const Process* writer : log.written_to(input)) {
      const Format::Lines lines = writer->format().lines;
      if (lines == Format::Lines::kRecords) with_records_.push_back(writer);
      has_prefixes_ = has_prefixes_ || lines == Format::Lines::kPrefixed;
      const bool is_chosen = is_among(writer->label, chosen, &Process::label);
      if (is_chosen) chosen_.push_back(writer);
      has_all_ = has_all_ && is_chosen;
    }
  }

  bool is_trace() const { return !with_records_.empty(); }
  const Processes& with_records() const { return with_records_; }

  bool wrote(const FoundLine& line) const {
    if (has_all_) return true;
    if (line.process != nullptr) return is_among(line.process, chosen_);
    if (!has_prefixes_) return !is_trace();
    torch_logs::LineParser parser;
    const torch_logs::Line& parsed = parser.parse(line.text);
    const console::Tags tags{.rank = parsed.rank ? parsed.rank : parsed.task, .pid = parsed.pid};
    return std::ranges::any_of(
        chosen_, [&](const Process* process) { return console::is_written_by(tags, *process); });
  }

 private:
  bool has_prefixes_ = false;
  bool has_all_ = true;
  Processes with_records_;
  Processes chosen_;
};

class InputScanner {
 public:
  InputScanner(const Input& input, const Authors& authors, Pattern& pattern,
               const ScanOptions& options, Cursor& cursor, const LineVisitor& visit)
      : input_(input),
        authors_(authors),
        pattern_(pattern),
        options_(options),
        cursor_(cursor),
        visit_(visit),
        window_(input, cursor.unlisted.offset),
        unlisted_(authors.with_records(), cursor.unlisted) {}

  // False if the slice ends before `end`.
  bool scan_to(uint64_t end) {
    while (goes_on_ && cursor_.searched < end) {
      if (!window_.slide(unlisted_.mark().offset, options_.block_bytes)) return false;
      if (window_.end() <= cursor_.searched) continue;
      while (goes_on_ && cursor_.searched < window_.end()) look_at_next_line();
      pass_all_but_context_of(cursor_.searched);
      cursor_.unlisted = unlisted_.mark();
    }
    return goes_on_;
  }

 private:
  void look_at_next_line() {
    uint64_t offset = cursor_.searched;
    if (cursor_.lines_owed == 0 && !options_.inverts) {
      const size_t candidate =
          pattern_.find_candidate(window_.lines(), static_cast<size_t>(offset - window_.begin()));
      if (candidate == kNotFound) {
        cursor_.searched = window_.end();
        return;
      }
      offset = window_.start_of_line(window_.begin() + candidate);
    }
    const std::string_view raw = window_.line_at(offset);
    cursor_.searched = offset + raw.size() + 1;
    const bool is_selected = pattern_.is_in(without_tab(raw)) != options_.inverts;
    if (!is_selected && cursor_.lines_owed == 0) return;

    pass_all_but_context_of(offset);
    Locator locator = unlisted_;
    FoundLine line = locate(locator, offset, raw);
    if (!authors_.wrote(line)) return;
    line.is_match = is_selected && count_match(line);
    if (line.is_match) {
      list_context_before(line);
      cursor_.last_document = line.document();
      cursor_.lines_owed = options_.lines_after;
    } else if (cursor_.lines_owed != 0 && line.document() == cursor_.last_document) {
      --cursor_.lines_owed;
    } else {
      cursor_.lines_owed = 0;
      return;
    }
    list(line);
    unlisted_ = locator;
    unlisted_.move_to(cursor_.searched, window_);
  }

  // False if its document has had as many as are wanted.
  bool count_match(const FoundLine& line) {
    if (!line.is_in_artifact) return cursor_.matches_in_file++ < options_.most_matches;
    if (std::exchange(cursor_.last_artifact, line.document()) != line.document())
      cursor_.matches_in_artifact = 0;
    return cursor_.matches_in_artifact++ < options_.most_matches;
  }

  void pass_all_but_context_of(uint64_t offset) {
    for (uint64_t i = 0; i < options_.lines_before && offset > unlisted_.mark().offset; ++i)
      offset = window_.start_of_line(offset - 1);
    unlisted_.move_to(offset, window_);
  }

  void list_context_before(const FoundLine& match) {
    std::vector<FoundLine> context;
    for (uint64_t offset = unlisted_.mark().offset; offset < match.mark.offset;) {
      const std::string_view raw = window_.line_at(offset);
      const FoundLine line = locate(unlisted_, offset, raw);
      offset += raw.size() + 1;
      if (line.document() != match.document()) {
        context.clear();
      } else if (authors_.wrote(line)) {
        context.push_back(line);
      }
    }
    for (const FoundLine& line : context) list(line);
  }

  FoundLine locate(Locator& locator, uint64_t offset, std::string_view raw) const {
    locator.move_to(offset, window_);
    const Record* record = locator.record();
    return {.input = &input_,
            .process = locator.process(),
            .record = record,
            .mark = locator.mark(),
            .text = without_tab(raw),
            .is_in_artifact = record != nullptr && record->is_artifact() && raw.starts_with('\t')};
  }

  std::string_view without_tab(std::string_view line) const {
    if (authors_.is_trace()) consume(line, "\t");
    return line;
  }

  void list(const FoundLine& line) { goes_on_ &= visit_(line); }

  const Input& input_;
  const Authors& authors_;
  Pattern& pattern_;
  const ScanOptions& options_;
  Cursor& cursor_;
  const LineVisitor& visit_;
  Window window_;
  Locator unlisted_;
  bool goes_on_ = true;
};

}  // namespace

Progress scan(const Log& log, const Processes& processes, Pattern& pattern,
              const ScanOptions& options, uint64_t bytes, Cursor& cursor,
              const LineVisitor& visit) {
  const bool is_narrowed = processes.size() < log.processes.size();
  Progress progress;
  uint64_t file = 0;
  for (const Input& input : log.inputs) {
    if (format_called(input.format) == nullptr) continue;
    const bool is_chosen = !is_narrowed || std::ranges::any_of(processes, [&](const Process* each) {
      return each->wrote_to(input);
    });
    const uint64_t size = is_chosen ? input.bytes : 0;
    if (file == cursor.file && cursor.searched < size && bytes != 0) {
      const uint64_t slice = std::min(bytes, size - cursor.searched);
      const Authors authors(log, input, processes);
      InputScanner scanner(input, authors, pattern, options, cursor, visit);
      bytes = scanner.scan_to(cursor.searched + slice) ? bytes - slice : 0;
    }
    if (file == cursor.file && cursor.searched >= size) cursor = {.file = file + 1};
    if (file <= cursor.file) progress.searched_bytes += file < cursor.file ? size : cursor.searched;
    progress.bytes += size;
    ++file;
  }
  progress.is_complete = cursor.file >= file;
  return progress;
}

}  // namespace tlview::search
