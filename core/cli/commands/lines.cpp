#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"
#include "console/block.h"

namespace tlview::cli {
namespace {

Result<Json> lines_request(const Arguments& arguments) {
  const std::string levels = lower_case(join(arguments.values("--level"), ","));
  for (std::string_view level : split(levels, ",")) {
    consume(level, "-");
    if (level.empty() || std::ranges::count(console::kLevels, level) != 0) continue;
    return Error{
        concat("--level takes ", join(console::kLevels, ", "), "; not ", code(level), ".")};
  }
  return Json{{"query", "lines"},
              {"only",
               {{"level", levels},
                {"component", join(arguments.values("--component"), ",")},
                {"artifact", join(arguments.values("--artifact"), ",")},
                {"compile", join(arguments.values("--compile"), ",")}}},
              {"search", arguments.value("--search").value_or("")},
              {"fold", arguments.has("--fold")},
              {"raw", !arguments.has("--bare")}};
}

std::string render_row(const Json& row, std::string_view file) {
  std::string text = styled(Style::kDim, concat(file, text_of(row["line"]), ':'));
  if (row.contains("more")) {
    text += styled(Style::kCyan, "… " + count_of(row["more"].get<uint64_t>(), "more line"));
  } else if (row.contains("repeats")) {
    text += styled(Style::kCyan, "… repeated " + times(row["repeats"].get<uint64_t>()));
  } else if (row.contains("parts")) {
    bool is_match = false;
    for (const Json& part : row["parts"]) {
      const std::string plain = printable(text_of(part));
      text += std::exchange(is_match, !is_match) ? styled(Style::kRed, plain) : plain;
    }
  } else {
    text += printable(text_of(row["text"]));
  }
  return text + '\n';
}

using RowsTaker = std::function<Status(Json& answer)>;

// A page at a time, so that memory does not grow with the log and `head` need not wait.
Status page_through(OpenLog& log, Json request, bool every_file, const RowsTaker& take) {
  constexpr uint64_t kScanBytes = uint64_t{1} << 20U;
  constexpr uint64_t kPageRows = 5000;
  request["limit"] = kPageRows;
  for (uint64_t file = 0, from = 0, known = 0;;) {
    if (every_file) request["file"] = file;
    request["from"] = from;
    request["scan"] = from < known ? 0 : kScanBytes;
    Result<Json> answer = log.query(request);
    if (!answer) return answer.error();
    from += (*answer)["rows"].size();
    known = (*answer)["total"].get<uint64_t>();
    if (Status taken = take(*answer); !taken) return taken;
    if ((*answer)["complete"] == false || from < known) continue;
    if (!every_file || (*answer)["files"] == ++file) return Done{};
    from = known = 0;
  }
}

Result<Exit> run_lines(const Arguments& arguments) {
  const Result<Json> request = lines_request(arguments);
  if (!request) return request.error();
  Result<OpenLog> log = OpenLog::open(arguments.operands, arguments);
  if (!log) return log.error();

  const bool as_json = arguments.has("--json");
  bool has_rows = false;
  const Status listed = page_through(*log, *request, !arguments.has("--rank"), [&](Json& answer) {
    const std::string file = answer["files"] == 1 ? "" : printable(text_of(answer["file"])) + ':';
    std::string text;
    for (Json& row : answer["rows"]) {
      if (as_json) {
        row["file"] = answer["file"];
        text += concat(has_rows ? ",\n" : "{\"schema\": 1, \"lines\": [\n", to_text(row));
      } else {
        text += render_row(row, file);
      }
      has_rows = true;
    }
    return write_out(text);
  });
  if (!listed) return listed.error();
  if (as_json) return log->conclude(has_rows ? "\n]}\n" : "{\"schema\": 1, \"lines\": []}\n");
  if (!has_rows) complain("No line matches.");
  return log->conclude("");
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
      report_options({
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
