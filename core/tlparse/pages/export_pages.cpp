#include "tlparse/pages/export_pages.h"

#include "analysis/export/report.h"
#include "base/text.h"
#include "base/wording.h"
#include "tlparse/pages/html.h"

namespace tlview::tlparse {
namespace {

std::string values_table(std::string_view heading, const std::vector<Field>& fields) {
  const auto row = [](const Field& field) {
    return html::row({html::text("code", field.name), html::text("pre", field.value)});
  };
  return html::table(heading, {}, join(write_each(fields, row), ""));
}

std::string both_stacks(const Stack& user_stack, const Stack& stack, bool is_open) {
  return html::folded("Your code", html::stack(user_stack, html::kOneDown), is_open) +
         html::folded("PyTorch's code", html::stack(stack, html::kOneDown));
}

std::string expression_item(const ExpressionNode& node) {
  const Expression& step = *node.expression;
  const std::string origin =
      step.method.empty() ? "stands for a tensor's data"
                          : concat("is `", step.method, '(', join(step.arguments, ", "), ")`");
  return html::tag(
      "div" + html::attribute("style", concat("margin:8px 0 0 ", 3 * node.depth, "ch")),
      concat(html::text("code", step.result), ' ', html::prose(origin),
             both_stacks(step.user_stack, step.stack, false)));
}

}  // namespace

std::string export_index_page(const Options& options, const ExportIndex& index) {
  std::string rows;
  for (const auto& [issue, page] : index.issues) {
    rows += html::row({html::escaped(issue->type()),
                       html::prose(issue->reason()) + html::frame(issue->place(), html::kAtTop),
                       concat(html::prose(ExportSite{*issue}.next_step()), ' ',
                              page.empty() ? "" : html::link(page, "How it came about"))});
  }
  std::string body =
      html::text("p", rows.empty() ? "No issues were found."
                                   : count_of(index.issues.size(), "issue") + " found.");
  for (const std::string& note : index.notes) body += html::tag("p", html::prose(note));
  body += html::table("", {"Type", "Reason", "Next step"}, rows);
  for (const std::string& program : index.programs) {
    body += html::tag("p", "The exported program: " + html::link(program, program));
  }
  return html::index_document("Export report", options.header_html, body);
}

std::string export_guard_page(const ExportIssue& issue, const std::vector<ExpressionNode>& tree) {
  return html::document(
      issue.subject, html::kOneDown,
      concat(html::tag("p", html::prose(issue.reason())),
             both_stacks(issue.user_stack, issue.stack, true), values_table("Locals", issue.locals),
             values_table("Symbols", issue.symbols),
             tree.empty() ? "" : html::text("h2", "How the expression came about"),
             join(write_each(tree, expression_item), "\n")));
}

}  // namespace tlview::tlparse
