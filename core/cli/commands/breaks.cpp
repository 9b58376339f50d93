#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_site(const Json& site, bool with_stack) {
  const std::string cost = seconds_of(site["seconds"]);
  std::string text =
      concat(styled(Style::kBold, text_of(site["reason"])), " (",
             times(site["count"].get<uint64_t>()), cost.empty() ? "" : ", " + cost, ")\n",
             render_frame(site["place"], site["file"].is_null() ? "  near " : "  "),
             render_detail("Called from", render_place(site["user_frame"]), "  "),
             render_detail("Why", site["explanation"], "  "));
  for (const Json& hint : site["hints"]) text += render_detail("Hint", hint, "  ");
  text += render_detail("Met in", render_ids(site["compile_ids"]), "  ") +
          render_detail("Resumed in", render_ids(site["resumed"]), "  ") +
          render_detail("Left uncompiled", render_ids(site["skipped"]), "  ") +
          render_detail("More", site["url"], "  ");
  if (with_stack) {
    for (const Json& frame : site["user_stack"]) text += render_frame(frame, "    ");
  }
  return text;
}

Result<Exit> run_breaks(const Arguments& arguments) {
  return report(arguments, {{"query", "breaks"}}, [&](const Json& answer) {
    std::vector<std::string> sites;
    for (const Json& site : answer["breaks"])
      sites.push_back(render_site(site, arguments.has("--stacks")));
    return (sites.empty() ? "No graph breaks.\n" : join(sites, "\n")) + render_notes(answer);
  });
}

}  // namespace

Command breaks_command() {
  return {"breaks",
          "PATH...",
          "List the graph breaks by line and reason, costliest first",
          "tlview breaks trace/\n"
          "tlview breaks trace/ --json | jq -r '.breaks[] | \"\\(.file):\\(.line) \\(.reason)\"'",
          report_options({{"--stacks", "", "Show the calls that led to each break"}}),
          run_breaks};
}

}  // namespace tlview::cli
