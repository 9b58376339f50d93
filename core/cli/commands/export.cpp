#include <algorithm>

#include "api/export.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

std::string render_bindings(std::string_view label, const std::vector<api::Binding>& fields) {
  const auto binding = [](const api::Binding& each) {
    return concat(each.name, " = ", each.value);
  };
  return render_detail(label, join(write_each(fields, binding), "\n"));
}

std::string render_expression_tree(const api::ExportIssue& issue) {
  constexpr size_t kMaxIndent = 20;
  std::vector<std::string> lines;
  std::string last_place = render_frame(issue.place, "");
  for (const api::ExpressionStep& step : *issue.tree) {
    lines.push_back(std::string(2 * std::min<size_t>(step.depth, kMaxIndent), ' ') + step.result);
    const std::string place = render_frame(step.place, "");
    if (step.place && std::exchange(last_place, place) != place)
      lines.back() += "  " + styled(Style::kDim, concat(render_short_place(*step.place), "  ",
                                                        step.place->code));
  }
  if (const uint64_t more = *issue.tree_size - lines.size(); more != 0)
    lines.push_back("and " + count_of(more, "more step"));
  return render_detail("From", join(lines, "\n"));
}

std::string render_issue(const api::ExportIssue& issue) {
  return concat(render_heading(issue.type + (issue.count > 1 ? ", " + times(issue.count) : "")),
                "  ", issue.reason, '\n', render_frame(issue.place),
                render_bindings("Locals", *issue.locals),
                render_bindings("Symbols", *issue.symbols), render_expression_tree(issue),
                render_detail("Next", issue.next_step));
}

std::string render_export(const api::Export& answer) {
  return concat(styled(Style::kBold, answer.verdict), '\n',
                render_each(answer.issues, render_issue), answer.programs.empty() ? "" : "\n",
                render_detail("Program", join(answer.programs, "\n"), ""),
                render_notes(answer.notes));
}

}  // namespace

Command export_command() {
  return {"export",
          "PATH...",
          "List the issues of a torch.export run, with the expressions behind each",
          "TORCH_DTRACE=trace python export_model.py && tlview export trace/\n"
          "tlview export trace/ --json | jq '.issues[].place'",
          report_options<api::Export>(),
          run_report<api::ExportRequest, render_export>};
}

}  // namespace tlview::cli
