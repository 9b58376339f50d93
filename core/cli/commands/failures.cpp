#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_stack(std::string_view title, const Json& stack) {
  std::string text;
  for (const Json& frame : stack) text += render_frame(frame, "    ");
  return text.empty() ? text : concat("  ", styled(Style::kDim, title), '\n', text);
}

std::string render_incident(const Json& incident, bool with_stacks) {
  std::string text = concat(render_id(incident["compile"]), ' ',
                            styled(Style::kBold, text_of(incident["summary"])), '\n',
                            render_frame(incident["place"], "  "));
  if (incident["compile"]["outcome"] == "failed")
    text += render_detail("Error", trim(text_of(incident["message"])), "  ");
  text += render_detail("Was in", join(incident["phases"].get<std::vector<std::string>>(), " > "),
                        "  ") +
          render_detail("Next", incident["next_step"], "  ") +
          render_detail("Traceback", incident["artifact"], "  ") +
          render_detail("Repro", incident["repro"], "  ");
  if (!with_stacks) return text;
  return text + render_stack("Your stack:", incident["user_stack"]) +
         render_stack("The compiler's stack:", incident["compiler_stack"]);
}

Result<Exit> run_failures(const Arguments& arguments) {
  return report(arguments, {{"query", "failures"}}, [&](const Json& answer) {
    std::vector<std::string> incidents;
    for (const Json& incident : answer["incidents"])
      incidents.push_back(render_incident(incident, arguments.has("--stacks")));
    return incidents.empty() ? "No failures.\n" : join(incidents, "\n");
  });
}

}  // namespace

Command failures_command() {
  return {"failures",
          "PATH...",
          "List the compiles that failed, hit the limit, were skipped or never finished",
          "tlview failures trace/ --stacks\n"
          "tlview failures trace/ --json | jq .unfinished",
          report_options({{"--stacks", "", "Show your stack and the compiler's"}}),
          run_failures};
}

}  // namespace tlview::cli
