#include "api/compiles.h"
#include "api/pieces.h"
#include "base/text.h"
#include "base/wording.h"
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

std::string render_pieces(const api::Pieces& answer) {
  std::string text;
  for (const api::Piece& piece : answer.pieces) {
    text += render_heading(concat(render_id(piece.compile), ' ', piece.name,
                                  piece.model.empty() ? "" : " of ", piece.model, " (",
                                  name_of(piece.splitter), ')'));
    for (const api::PieceVariant& variant : piece.variants) {
      Table table("r");
      for (const api::Artifact& artifact : variant.artifacts)
        table.add({format_bytes(artifact.size), artifact.name});
      text += variant.range.empty() ? table.render("  ")
                                    : concat("  ", variant.range, '\n', table.render("    "));
    }
  }
  return text.empty() ? "No graph in this log was compiled in pieces.\n" : text.substr(1);
}

}  // namespace

Command compiles_command() {
  return {"compiles",
          "PATH...",
          "List every compile with its outcome, time and function",
          "tlview compiles trace/\n"
          "tlview compiles trace/ --rank 3 --json",
          report_options<api::Compiles>(),
          run_report<api::CompilesRequest, render_compiles>};
}

Command pieces_command() {
  return {"pieces",
          "PATH...",
          "List the pieces that vLLM, DDP or regional compilation cut a graph into",
          "tlview pieces trace/\n"
          "tlview pieces trace/ --rank 0 --json",
          report_options<api::Pieces>(),
          run_report<api::PiecesRequest, render_pieces>};
}

}  // namespace tlview::cli
