#include <utility>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_bindings(std::string_view label, const Json& fields) {
  const auto binding = [](const Json& field) {
    return concat(text_of(field["name"]), " = ", text_of(field["value"]));
  };
  return render_detail(label, join(write_each(fields, binding), "\n"), "  ");
}

std::string render_expression_tree(const Json& issue) {
  constexpr size_t kMaxIndent = 20;
  std::vector<std::string> lines;
  const Json* last_place = &issue["place"];
  for (const Json& node : issue["tree"]) {
    const Json& place = node["place"];
    const std::string where = place.is_null() || place == *std::exchange(last_place, &place)
                                  ? ""
                                  : concat(text_of(place["short_file"]), ':',
                                           text_of(place["line"]), "  ", text_of(place["code"]));
    lines.push_back(concat(std::string(2 * std::min(node["depth"].get<size_t>(), kMaxIndent), ' '),
                           text_of(node["result"]),
                           where.empty() ? "" : "  " + styled(Style::kDim, where)));
  }
  if (const size_t more = issue["tree_size"].get<size_t>() - lines.size(); more != 0)
    lines.push_back("and " + count_of(more, "more step"));
  return render_detail("From", join(lines, "\n"), "  ");
}

std::string render_export(const Json& answer) {
  std::string text = styled(Style::kBold, text_of(answer["verdict"])) + '\n';
  for (const Json& issue : answer["issues"]) {
    const auto count = issue["count"].get<uint64_t>();
    text += concat(render_heading(text_of(issue["type"]) + (count > 1 ? ", " + times(count) : "")),
                   "  ", text_of(issue["reason"]), '\n', render_frame(issue["place"], "  "),
                   render_bindings("Locals", issue["locals"]),
                   render_bindings("Symbols", issue["symbols"]), render_expression_tree(issue),
                   render_detail("Next", issue["next_step"], "  "));
  }
  if (!answer["programs"].empty())
    text +=
        '\n' + render_detail("Program", join(write_each(answer["programs"], text_of), "\n"), "");
  return text + render_notes(answer);
}

Result<Exit> run_export(const Arguments& arguments) {
  return report(arguments, {{"query", "export"}}, render_export);
}

}  // namespace

Command export_command() {
  return {"export",
          "PATH...",
          "List the issues of a torch.export run, with the expressions behind each",
          "TORCH_DTRACE=trace python export_model.py && tlview export trace/\n"
          "tlview export trace/ --json | jq '.issues[].place'",
          report_options(),
          run_export};
}

}  // namespace tlview::cli
