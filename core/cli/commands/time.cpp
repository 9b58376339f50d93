#include <cmath>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_shares(const Json& answer, const char* list, std::string_view title,
                          size_t limit) {
  const Json& rows = answer[list];
  if (rows.empty()) return {};
  const double total = answer["seconds"].get<double>();
  Table table("rrr");
  table.add({"Time", "Share", "Backward", ""});
  for (size_t i = 0; i < std::min(rows.size(), limit); ++i) {
    const Json& row = rows[i];
    std::string name = text_of(row.value("name", row.value("title", Json())));
    if (row.contains("place") && !row["place"].is_null()) name = render_place(row["place"]);
    table.add(
        {seconds_of(row["seconds"]),
         total > 0 ? concat(std::lround(100 * row["seconds"].get<double>() / total), '%') : "",
         row["backward_seconds"] > 0 ? seconds_of(row["backward_seconds"]) : "", name});
  }
  if (rows.size() > limit) table.add({"", "", "", concat(rows.size() - limit, " more: see --all")});
  return render_heading(title) + table.render("  ");
}

Result<Exit> run_time(const Arguments& arguments) {
  constexpr size_t kRowsShown = 12;
  if (arguments.has("--perfetto")) return write_content(arguments, {{"query", "trace_events"}});
  const size_t limit = arguments.has("--all") ? SIZE_MAX : kRowsShown;
  return report(arguments, {{"query", "time"}}, [limit](const Json& answer) {
    return concat("Compiling took ", seconds_of(answer["seconds"]),
                  answer["backward_seconds"] > 0
                      ? concat(", ", seconds_of(answer["backward_seconds"]), " of it for backward")
                      : "",
                  ".\n", render_shares(answer, "functions", "By function", limit),
                  render_shares(answer, "phases", "By phase", limit),
                  render_shares(answer, "passes", "By step, without the steps inside it", limit),
                  render_notes(answer));
  });
}

}  // namespace

Command time_command() {
  return {"time",
          "PATH...",
          "Show where the compile time went",
          "tlview time trace/\n"
          "tlview time trace/ --perfetto > timeline.json",
          report_options({{"--all", "", "Show every row"},
                          {"--perfetto", "", "Print the timeline for Perfetto"}}),
          run_time};
}

}  // namespace tlview::cli
