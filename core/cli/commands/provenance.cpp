#include <set>

#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_kernel(const Json& kernel) {
  const Json& calls = kernel["calls"];
  const std::string where = calls.empty() ? "no call found"
                                          : concat(calls.size() == 1 ? "line " : "lines ",
                                                   join(write_each(calls, text_of), ", "));
  std::string text = concat("  ", styled(Style::kCyan, text_of(kernel["name"])),
                            kernel["handle"].is_null() ? "" : ':' + text_of(kernel["handle"]), "  ",
                            styled(Style::kDim, where), '\n');
  if (!kernel["ops"].empty())
    text += render_detail("Ops", join(write_each(kernel["ops"], text_of), ", "), "    ");
  for (const Json& frame : kernel["sources"]) text += render_frame(frame, "    ");
  return text;
}

std::string render_provenance(const Json& answer) {
  if (answer["outputs"].empty()) return "No generated code is logged.\n" + render_notes(answer);
  std::string text;
  std::set<std::string> notes;
  for (const Json& output : answer["outputs"]) {
    const Json& compile = output["compile"];
    const char* without_compile =
        output["language"] == "cpp" ? "AOTInductor" : "Outside any compile";
    text += render_heading(
        concat(compile.is_null() ? without_compile
                                 : concat(render_id(compile), ' ', text_of(compile["title"])),
               output["pass"].is_null() ? "" : concat(" (", text_of(output["pass"]), " graph)"),
               ": ", text_of(output["code"])));
    if (output["kernels"].empty()) text += "  It calls no kernel.\n";
    for (const Json& kernel : output["kernels"]) text += render_kernel(kernel);
    for (const Json& note : output["notes"]) notes.insert(text_of(note));
  }
  return text.substr(1) + render_notes({{"notes", notes}});
}

Result<Exit> run_provenance(const Arguments& arguments) {
  return report(arguments,
                {{"query", "provenance"},
                 {"with_kernels", true},
                 {"compile", arguments.value("--compile").value_or("")}},
                render_provenance);
}

}  // namespace

Command provenance_command() {
  return {"provenance",
          "PATH...",
          "List the generated kernels, with the ops and source lines that each came from",
          "tlview provenance trace/\n"
          "tlview provenance trace/ --compile 0/1 --json",
          report_options({{"--compile", "ID", "Only this compile"}}),
          run_provenance};
}

}  // namespace tlview::cli
