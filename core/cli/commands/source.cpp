#include <filesystem>

#include "api/source.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/files.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_source_files(const api::SourceFiles& answer) {
  if (answer.files.empty()) return "This log quotes no source.\n";
  Table table("rr");
  table.add({"Lines", "Notes", "File"});
  for (const api::SourceFile& file : answer.files)
    table.add({concat(file.quoted_lines), concat(file.annotations), file.file});
  return table.render() + "\nAdd --file NAME to see one.\n";
}

std::string render_source(const api::SourceText& answer) {
  Table table("r");
  uint64_t previous = 0;
  for (const api::SourceLine& line : answer.lines) {
    if (std::exchange(previous, line.line) + 1 != line.line)
      table.add({styled(Style::kDim, "...")});
    table.add({styled(Style::kDim, concat(line.line)),
               line.code.value_or(styled(Style::kDim, "(not quoted)"))});
    for (const api::Annotation& note : line.annotations) {
      const std::string cost = note.seconds ? concat(" (", seconds_of(note.seconds), ')') : "";
      table.add({"", styled(note.kind == "compile" || note.kind == "run_time" ? Style::kCyan
                                                                              : Style::kYellow,
                            concat("^ ", note.message, cost))});
    }
  }
  const Texts mismatches = write_each(answer.mismatches, concat<uint32_t>);
  return concat(styled(Style::kBold, answer.about.file), '\n', table.render(),
                mismatches.empty() ? ""
                                   : concat("\nThis is not the text that ran: it differs at line ",
                                            list_of(mismatches, 5), ".\n"));
}

Result<Exit> run_source(const Arguments& arguments) {
  const std::optional<std::string> real = arguments.value("--with");
  if (!real && !arguments.has("--file"))
    return report(arguments, api::SourceFilesRequest(), render_source_files);
  api::SourceRequest request = {.name = arguments.value("--file").value_or(
                                    std::filesystem::path(real.value_or("")).filename().string())};
  if (real) {
    TL_TRY(request.text, read_file(*real));
  }
  return report(arguments, request, render_source);
}

}  // namespace

Command source_command() {
  return {"source",
          "PATH...",
          "Show your files as the log quotes them, with what happened on each line",
          "tlview source trace/\n"
          "tlview source trace/ --file train.py\n"
          "tlview source trace/ --with src/train.py",
          report_options<api::SourceFiles, api::SourceText>(
              {{"--file", "NAME", "Show the file whose path ends in NAME"},
               {"--with", "FILE", "Fill in the other lines from the real file"}}),
          run_source};
}

}  // namespace tlview::cli
