#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_cause_group(const Json& group) {
  return concat('\n', styled(Style::kBold, text_of(group["message"])), '\n',
                render_frame(group["place"], "  "),
                render_detail("Cost", seconds_of(group["seconds"]), "  "),
                render_detail("Try", group["remedy"], "  "));
}

std::string render_change(const Json& recompile, bool everything) {
  std::vector<std::string> causes;
  for (const Json& cause : recompile["causes"]) {
    if (cause["primary"] == true) {
      causes.insert(causes.begin(), text_of(cause["message"]));
    } else if (everything) {
      causes.push_back(
          concat(text_of(cause["message"]), " since ", render_ids(cause["earlier_ids"])));
    }
  }
  const Json& caller = recompile["call_site"];
  const std::string called = caller.is_null()
                                 ? ""
                                 : concat(" (called at ", text_of(caller["short_file"]), ':',
                                          text_of(caller["line"]), ')');
  return join(causes, "; ") + styled(Style::kDim, called);
}

std::string render_history(const Json& function, const Json& recompiles, bool everything) {
  constexpr size_t kShownFirst = 10;
  const Json& history = function["history"];
  Table table("lr");
  for (size_t i = 0; i < history.size(); ++i) {
    if (!everything && i >= kShownFirst && i + 1 < history.size()) {
      if (i == kShownFirst)
        table.add({"...", "", concat(history.size() - 1 - kShownFirst, " more: see --all")});
      continue;
    }
    const Json& entry = history[i];
    std::string change = "first compile";
    if (!entry["recompile"].is_null())
      change = render_change(recompiles[entry["recompile"].get<size_t>()], everything);
    if (entry["compile"]["outcome"] == "limit")
      change.insert(0, styled(Style::kRed, "hit the limit: "));
    table.add({render_id(entry["compile"]), seconds_of(entry["compile"]["seconds"]), change});
  }
  return concat(
      '\n',
      function["place"].is_null() ? text_of(function["title"]) : render_place(function["place"]),
      '\n', table.render("  "));
}

Result<Exit> run_recompiles(const Arguments& arguments) {
  return report(arguments, {{"query", "recompiles"}}, [&](const Json& answer) -> std::string {
    if (answer["recompiles"].empty()) return "No recompiles.\n";
    std::string text = concat(count_of(answer["recompiles"].size(), "recompile"), " with ",
                              count_of(answer["causes"].size(), "cause"), ".\n");
    for (const Json& group : answer["causes"]) text += render_cause_group(group);
    text += render_heading("By function");
    for (const Json& function : answer["functions"])
      text += render_history(function, answer["recompiles"], arguments.has("--all"));
    return text + render_notes(answer);
  });
}

}  // namespace

Command recompiles_command() {
  return {"recompiles",
          "PATH...",
          "Say what changed at each recompile, and how to stop it",
          "tlview recompiles trace/\n"
          "tlview recompiles trace/ --json | jq '.recompiles[].causes[0].message'",
          report_options({{"--all", "", "Show every compile, and every guard that failed"}}),
          run_recompiles};
}

}  // namespace tlview::cli
