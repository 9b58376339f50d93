#include "api/environment.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_fields(std::string_view title, const std::vector<api::Binding>& fields) {
  Table table;
  for (const api::Binding& field : fields) table.add({field.name, field.value});
  return render_section(title, table.render("  "));
}

std::string render_settings(const std::vector<api::Config>& configs, bool everything) {
  std::string text;
  for (const api::Config& config : configs) {
    for (const api::Setting& setting : config.settings) {
      if (!everything && !setting.overridden && setting.changes.empty()) continue;
      text += concat("  ", config.name, '.', setting.name, " = ", setting.value, '\n');
      for (const api::SettingChange& change : setting.changes)
        text += concat("    then ", change.value, " in ", render_id(change.compile), '\n');
    }
  }
  if (configs.empty()) return {};
  return render_section(
      everything ? "Settings" : "Settings that were overridden or changed (--all shows the rest)",
      text.empty() ? "  None that the log shows.\n" : text);
}

std::string render_skip(const api::CudagraphSkip& skip) {
  return concat("  ", render_ids(skip.compiles), ": ", skip.reason, '\n',
                render_frame(skip.place, "    "));
}

Result<Exit> run_environment(const Arguments& arguments) {
  return report(arguments, api::EnvironmentRequest(), [&](const api::Environment& answer) {
    const std::string text =
        concat(render_fields("Versions", answer.versions),
               render_fields("Environment variables", answer.variables),
               render_settings(answer.configs, arguments.has("--all")),
               render_section("CUDA graphs were skipped",
                              render_each(answer.cudagraph_skips, render_skip)),
               render_notes(answer.notes));
    return concat(trim(text), '\n');
  });
}

}  // namespace

Command environment_command() {
  return {"environment",
          "PATH...",
          "Show versions, settings and why CUDA graphs were skipped",
          "tlview environment trace/\n"
          "tlview environment trace/ --all | grep cudagraph",
          report_options<api::Environment>({{"--all", "", "Show every setting"}}),
          run_environment};
}

}  // namespace tlview::cli
