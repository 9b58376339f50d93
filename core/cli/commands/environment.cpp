#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_fields(std::string_view title, const Json& fields) {
  Table table;
  for (const Json& field : fields) table.add({text_of(field["name"]), text_of(field["value"])});
  return fields.empty() ? "" : render_heading(title) + table.render("  ");
}

std::string render_settings(const Json& configs, bool everything) {
  std::string text;
  for (const Json& config : configs) {
    for (const Json& setting : config["settings"]) {
      if (!everything && setting["overridden"] == false && setting["changes"].empty()) continue;
      text += concat("  ", text_of(config["name"]), '.', text_of(setting["name"]), " = ",
                     text_of(setting["value"]), '\n');
      for (const Json& change : setting["changes"]) {
        text += concat("    then ", text_of(change["value"]), " in ", render_id(change["compile"]),
                       '\n');
      }
    }
  }
  if (configs.empty()) return {};
  return render_heading(everything
                            ? "Settings"
                            : "Settings that were overridden or changed (--all shows the rest)") +
         (text.empty() ? "  None that the log shows.\n" : text);
}

Result<Exit> run_environment(const Arguments& arguments) {
  return report(arguments, {{"query", "environment"}}, [&](const Json& answer) {
    std::string text = render_fields("Versions", answer["versions"]) +
                       render_fields("Environment variables", answer["variables"]) +
                       render_settings(answer["configs"], arguments.has("--all"));
    if (!answer["cudagraph_skips"].empty()) text += render_heading("CUDA graphs were skipped");
    for (const Json& skip : answer["cudagraph_skips"]) {
      text += concat("  ", render_ids(skip["compiles"]), ": ", text_of(skip["reason"]), '\n',
                     render_frame(skip["place"], "    "));
    }
    return concat(trim(text + render_notes(answer)), '\n');
  });
}

}  // namespace

Command environment_command() {
  return {"environment",
          "PATH...",
          "Show versions, settings and why CUDA graphs were skipped",
          "tlview environment trace/\n"
          "tlview environment trace/ --all | grep cudagraph",
          report_options({{"--all", "", "Show every setting"}}),
          run_environment};
}

}  // namespace tlview::cli
