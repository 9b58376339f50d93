#include <algorithm>
#include <variant>

#include "api/lines.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/row_stream.h"
#include "cli/terminal.h"
#include "console/block.h"

namespace tlview::cli {
namespace {

struct ListedLines {
  TL_OBJECT(ListedLines);
  TL_FIELD(std::vector<api::LineRow>, lines);
  TL_FIELD(Omitted<api::Page>, page);
};

Result<api::LineFilter> line_filter(const Arguments& arguments) {
  const std::string levels = lower_case(join(arguments.values("--level"), ","));
  for (std::string_view level : split(levels, ",")) {
    consume(level, "-");
    if (level.empty() || std::ranges::count(console::kLevels, level) != 0) continue;
    return Error{
        concat("--level takes ", join(console::kLevels, ", "), "; not ", code(level), ".")};
  }
  return api::LineFilter{.file = api::only_if(!arguments.has("--rank"), uint64_t{0}),
                         .only = {.level = levels,
                                  .component = join(arguments.values("--component"), ","),
                                  .artifact = join(arguments.values("--artifact"), ","),
                                  .compile = join(arguments.values("--compile"), ",")},
                         .search = arguments.text("--search"),
                         .raw = !arguments.has("--bare"),
                         .fold = arguments.has("--fold")};
}

std::string render_row(const api::TextRow& row) {
  return row.parts ? render_parts(*row.parts) : printable(row.text);
}

std::string render_row(const api::FoldRow& row) {
  return styled(Style::kCyan, row.more ? "… " + count_of(*row.more, "more line")
                                       : "… repeated " + times(row.repeats.value_or(0)));
}

Status add_lines(api::Lines& slice, RowStream<ListedLines>& rows) {
  const std::string file = slice.files == 1 ? "" : printable(slice.file) + ':';
  const auto render = [&](const auto& row) {
    return concat(styled(Style::kDim, concat(file, row.line, ':')), render_row(row), '\n');
  };
  const auto add = [&](auto& row) {
    row.file = slice.file;
    rows.add(row, render);
  };
  for (api::LineRow& row : slice.rows) std::visit(add, row);
  return rows.flush();
}

// A slice at a time, so that memory does not grow with the log and `head` need not wait. A filter
// that names a file goes on to those after it.
Status stream_lines(OpenLog& log, const api::LineFilter& filter, RowStream<ListedLines>& rows) {
  constexpr uint64_t kScanBytes = uint64_t{1} << 20U;
  constexpr uint64_t kSliceRows = 5000;
  api::LinesRequest request = {.filter = filter};
  for (uint64_t from = 0, known = 0; rows.wants_more();) {
    request.paging = {.from = from, .limit = kSliceRows};
    request.scan = from < known ? 0 : kScanBytes;
    TL_TRY(api::Lines slice, log.ask(request));
    from += slice.rows.size();
    known = slice.page.total;
    TL_CHECK(add_lines(slice, rows));
    if (!slice.complete || from < known) continue;
    if (!request.filter.file || ++*request.filter.file == slice.files) break;
    from = known = 0;
  }
  return Done{};
}

Result<Exit> run_lines(const Arguments& arguments) {
  TL_TRY(const api::LineFilter filter, line_filter(arguments));
  TL_TRY(OpenLog log, OpenLog::open(arguments.operands, arguments));
  RowStream<ListedLines> rows(arguments.has("--json"), log.paging);
  TL_CHECK(stream_lines(log, filter, rows));
  if (rows.found_none()) complain("No line matches.");
  return log.conclude(rows.ending());
}

}  // namespace

Command lines_command() {
  return {
      "lines",
      "PATH...",
      "Print the messages of console output that match, whole and with line numbers",
      "tlview lines train.log --level warning,error\n"
      "tlview lines train.log --compile 0/1 --artifact guards --bare\n"
      "tlview lines train.log --artifact=-trace_bytecode --search input_ids",
      report_options<ListedLines>({
          {"--level", "LIST", "Of debug, info, warning, error and critical; -NAME leaves one out"},
          {"--component", "LIST", "Such as dynamo, aot, inductor, dynamic, cpp or output"},
          {"--artifact", "LIST", "Such as graph_breaks or output_code"},
          {"--compile", "LIST", "Compile ids, such as 0/1"},
          {"--search", "TEXT", "Keep the messages that contain TEXT, in any case"},
          {"--fold", "", "Shorten long messages, and count repeats"},
          {"--bare", "", "Leave off the prefixes"},
      }),
      run_lines};
}

}  // namespace tlview::cli
