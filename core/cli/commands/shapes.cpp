#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_symbol(const Json& symbol) {
  const std::string example = text_of(symbol["example"]);
  std::string text = concat(
      "  ", styled(Style::kBold, text_of(symbol["symbol"])), " = ",
      symbol["source"].is_null() ? "a value known only at run time" : text_of(symbol["source"]),
      ": ", text_of(symbol["range"]), example.empty() ? "" : concat(" (was ", example, ')'), '\n');
  for (const Json& guard : symbol["guards"]) {
    text += render_detail(
        "Guard", concat(text_of(guard["readable"]), "  ", render_place(guard["place"])), "    ");
  }
  if (const Json& fixed = symbol["specialised"]; !fixed.is_null()) {
    text += concat("    ", styled(Style::kYellow, "Specialised to " + text_of(fixed["value"])),
                   '\n', render_frame(fixed["place"], "      "));
  }
  return text;
}

std::string render_shapes(const Json& answer) {
  std::string text;
  for (const Json& dependence : answer["data_dependent"]) {
    text += concat(render_heading(concat(render_id(dependence["compile"]),
                                         " Depends on data: ", text_of(dependence["expression"]))),
                   render_frame(dependence["place"], "  "),
                   render_detail("Assumed", dependence["assumed"], "  "),
                   render_detail("Next", dependence["next_step"], "  "));
  }
  for (const Json& shapes : answer["compiles"]) {
    const Json& compile = shapes["compile"];
    text += render_heading(compile.is_null()
                               ? "Outside any compile"
                               : concat(render_id(compile), ' ', text_of(compile["title"])));
    for (const Json& symbol : shapes["symbols"]) text += render_symbol(symbol);
  }
  return (text.empty() ? "No symbolic sizes are logged.\n" : text.substr(1)) + render_notes(answer);
}

Result<Exit> run_shapes(const Arguments& arguments) {
  return report(arguments, {{"query", "shapes"}}, render_shapes);
}

}  // namespace

Command shapes_command() {
  return {"shapes",
          "PATH...",
          "List the symbolic sizes, their guards and the lines that specialised them",
          "tlview shapes trace/\n"
          "tlview shapes trace/ --json | jq .specializations",
          report_options(),
          run_shapes};
}

}  // namespace tlview::cli
