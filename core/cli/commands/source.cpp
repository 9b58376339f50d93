#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/files.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_source_files(const Json& answer) {
  if (answer["files"].empty()) return "This log quotes no source.\n";
  Table table("rr");
  table.add({"Lines", "Notes", "File"});
  for (const Json& file : answer["files"]) {
    table.add({text_of(file["quoted_lines"]), text_of(file["annotations"]), text_of(file["file"])});
  }
  return table.render() + "\nAdd --file NAME to see one.\n";
}

std::string render_source(const Json& answer) {
  Table table("r");
  uint64_t previous = 0;
  for (const Json& line : answer["lines"]) {
    const auto number = line["line"].get<uint64_t>();
    if (std::exchange(previous, number) + 1 != number) table.add({styled(Style::kDim, "...")});
    table.add({styled(Style::kDim, concat(number)), line["code"].is_null()
                                                        ? styled(Style::kDim, "(not quoted)")
                                                        : text_of(line["code"])});
    for (const Json& annotation : line["annotations"]) {
      const std::string cost = seconds_of(annotation["seconds"]);
      table.add({"", styled(annotation["kind"] == "compile" ? Style::kCyan : Style::kYellow,
                            concat("^ ", text_of(annotation["message"]),
                                   cost.empty() ? "" : concat(" (", cost, ')')))});
    }
  }
  std::vector<std::string> mismatches;
  for (const Json& number : answer["mismatches"]) mismatches.push_back(text_of(number));
  return concat(styled(Style::kBold, text_of(answer["file"])), '\n', table.render(),
                mismatches.empty() ? ""
                                   : concat("\nThis is not the text that ran: it differs at line ",
                                            list_of(mismatches, 5), ".\n"));
}

Result<Exit> run_source(const Arguments& arguments) {
  const std::optional<std::string> real = arguments.value("--with");
  if (!real && !arguments.has("--file"))
    return report(arguments, {{"query", "source_files"}}, render_source_files);
  Json request = {{"query", "source"},
                  {"name", arguments.value("--file").value_or(
                               std::string(after_last(real.value_or(""), "/")))}};
  if (real) {
    const Result<std::string> text = read_file(*real);
    if (!text) return text.error();
    request["text"] = *text;
  }
  return report(arguments, std::move(request), render_source);
}

}  // namespace

Command source_command() {
  return {"source",
          "PATH...",
          "Show your files as the log quotes them, with what happened on each line",
          "tlview source trace/\n"
          "tlview source trace/ --file train.py\n"
          "tlview source trace/ --with src/train.py",
          report_options({{"--file", "NAME", "Show the file whose path ends in NAME"},
                          {"--with", "FILE", "Fill in the other lines from the real file"}}),
          run_source};
}

}  // namespace tlview::cli
