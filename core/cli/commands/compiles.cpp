#include "api/compiles.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_compiles(const api::Compiles& answer) {
  Table table("llr");
  std::string text;
  for (const auto& [compile, place, links] : answer.compiles) {
    text += render_links(links, render_id(compile) + ' ');
    table.add({render_id(compile), concat(name_of(compile.outcome)), seconds_of(compile.seconds),
               place ? render_place(place) : concat(compile.title)});
  }
  return answer.compiles.empty() ? "No compiles.\n" : table.render() + text;
}

Result<Exit> run_compiles(const Arguments& arguments) {
  return report(arguments, api::CompilesRequest(), render_compiles);
}

}  // namespace

Command compiles_command() {
  return {"compiles",
          "PATH...",
          "List every compile with its outcome, time and function",
          "tlview compiles trace/\n"
          "tlview compiles trace/ --rank 3 --json",
          report_options<api::Compiles>(),
          run_compiles};
}

}  // namespace tlview::cli
