#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_compiles(const Json& answer) {
  Table table("llr");
  std::string links;
  for (const Json& compile : answer["compiles"]) {
    links += render_links(compile["links"], render_id(compile) + ' ');
    table.add(
        {render_id(compile), text_of(compile["outcome"]), seconds_of(compile["seconds"]),
         compile["place"].is_null() ? text_of(compile["title"]) : render_place(compile["place"])});
  }
  return answer["compiles"].empty() ? "No compiles.\n" : table.render() + links;
}

Result<Exit> run_compiles(const Arguments& arguments) {
  return report(arguments, {{"query", "compiles"}}, render_compiles);
}

}  // namespace

Command compiles_command() {
  return {"compiles",
          "PATH...",
          "List every compile with its outcome, time and function",
          "tlview compiles trace/\n"
          "tlview compiles trace/ --rank 3 --json",
          report_options(),
          run_compiles};
}

}  // namespace tlview::cli
