#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_pieces(const Json& answer) {
  std::string text;
  for (const Json& piece : answer["pieces"]) {
    const std::string model = text_of(piece["model"]);
    text += render_heading(concat(render_id(piece["compile"]), ' ', text_of(piece["name"]),
                                  model.empty() ? "" : " of " + model, " (",
                                  text_of(piece["splitter"]), ')'));
    for (const Json& variant : piece["variants"]) {
      const std::string range = text_of(variant["range"]);
      Table table("r");
      for (const Json& artifact : variant["artifacts"])
        table.add({format_bytes(artifact["size"].get<uint64_t>()), text_of(artifact["name"])});
      text += range.empty() ? table.render("  ") : concat("  ", range, '\n', table.render("    "));
    }
  }
  return text.empty() ? "No graph in this log was compiled in pieces.\n" : text.substr(1);
}

Result<Exit> run_pieces(const Arguments& arguments) {
  return report(arguments, {{"query", "pieces"}}, render_pieces);
}

}  // namespace

Command pieces_command() {
  return {"pieces",
          "PATH...",
          "List the pieces that vLLM, DDP or regional compilation cut a graph into",
          "tlview pieces trace/\n"
          "tlview pieces trace/ --rank 0 --json",
          report_options(),
          run_pieces};
}

}  // namespace tlview::cli
