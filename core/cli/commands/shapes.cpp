#include "api/shapes.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_symbol(const api::ShapeSymbol& symbol) {
  std::string text = concat(
      "  ", styled(Style::kBold, symbol.symbol), " = ",
      symbol.source.empty() ? "a value known only at run time" : symbol.source, ": ", symbol.range,
      symbol.example.empty() ? "" : concat(" (was ", symbol.example, ')'), '\n');
  for (const api::ShapeGuard& guard : symbol.guards)
    text += render_detail("Guard", concat(guard.readable, "  ", render_place(guard.place)), "    ");
  if (const auto& fixed = symbol.specialised) {
    text += concat("    ", styled(Style::kYellow, "Specialised to " + fixed->value), '\n',
                   render_frame(fixed->place, "      "));
  }
  return text;
}

std::string render_shapes(const api::Shapes& answer) {
  std::string text;
  for (const api::DataDependence& each : answer.data_dependent) {
    text += concat(
        render_heading(concat(render_id(each.compile), " Depends on data: ", each.expression)),
        render_frame(each.place), render_detail("Assumed", each.assumed),
        render_detail("Next", each.next_step));
  }
  for (const auto& [compile, symbols] : answer.compiles) {
    text += render_heading(compile ? render_title(*compile) : "Outside any compile") +
            render_each(symbols, render_symbol);
  }
  return (text.empty() ? "No symbolic sizes are logged.\n" : text.substr(1)) +
         render_notes(answer.notes);
}

}  // namespace

Command shapes_command() {
  return {"shapes",
          "PATH...",
          "List the symbolic sizes, their guards and the lines that specialised them",
          "tlview shapes trace/\n"
          "tlview shapes trace/ --json | jq .specializations",
          report_options<api::Shapes>(),
          run_report<api::ShapesRequest, render_shapes>};
}

}  // namespace tlview::cli
