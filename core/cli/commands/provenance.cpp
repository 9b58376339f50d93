#include <set>

#include "api/provenance.h"
#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_kernel(const api::Kernel& kernel) {
  const std::string where =
      kernel.calls.empty()
          ? "no call found"
          : concat(kernel.calls.size() == 1 ? "line " : "lines ", join(kernel.calls, ", "));
  return concat("  ", styled(Style::kCyan, kernel.name), kernel.handle ? ":" : "",
                text_of(kernel.handle), "  ", styled(Style::kDim, where), '\n',
                render_detail("Ops", join(kernel.ops, ", "), "    "),
                render_frames(kernel.sources, "    "));
}

std::string render_provenance(const api::Provenance& answer) {
  if (answer.outputs.empty()) return "No generated code is logged.\n" + render_notes(answer.notes);
  std::string text;
  std::set<std::string> notes;
  for (const api::ListedOutput& listed : answer.outputs) {
    const api::InductorOutput& output = listed.output;
    const char* without_compile = output.language == "cpp" ? "AOTInductor" : "Outside any compile";
    text += render_heading(concat(output.compile ? render_title(*output.compile) : without_compile,
                                  output.pass.empty() ? "" : concat(" (", output.pass, " graph)"),
                                  ": ", output.code));
    text += listed.kernels->empty() ? "  It calls no kernel.\n"
                                    : render_each(*listed.kernels, render_kernel);
    notes.insert(listed.notes->begin(), listed.notes->end());
  }
  return text.substr(1) + render_notes(api::to_texts(notes));
}

Result<Exit> run_provenance(const Arguments& arguments) {
  return report(
      arguments,
      api::ProvenanceRequest{.compile = arguments.text("--compile"), .with_kernels = true},
      render_provenance);
}

}  // namespace

Command provenance_command() {
  return {"provenance",
          "PATH...",
          "List the generated kernels, with the ops and source lines that each came from",
          "tlview provenance trace/\n"
          "tlview provenance trace/ --compile 0/1 --json",
          report_options<api::Provenance>({{"--compile", "ID", "Only this compile"}}),
          run_provenance};
}

}  // namespace tlview::cli
