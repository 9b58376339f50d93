#include "analysis/export/report.h"

#include <map>

#include "analysis/export/expressions.h"
#include "analysis/summary/findings.h"
#include "api/common.h"
#include "api/queries.h"
#include "messages/source_name.h"

namespace tlview {
namespace {

// A long chain of arithmetic has a guard at every step, each with all of the chain behind it.
constexpr size_t kMaxTreeNodes = 500;

template <typename Subject>
void add_stacks(const Subject& subject, Json& described) {
  described["user_stack"] = to_array(subject.user_stack);
  described["stack"] = to_array(subject.stack);
}

Json describe_site(const ExportSite& site) {
  const ExportIssue& issue = site.first;
  return {{"id", site.id},
          {"type", issue.type()},
          {"severity", to_json(site.severity())},
          {"expression", issue.has_expression() ? Json(issue.subject) : Json()},
          {"op", issue.has_expression() ? Json() : Json(issue.subject)},
          {"assumed", text_or_null(issue.assumed)},
          {"mismatch", text_or_null(issue.mismatch)},
          {"reason", issue.reason()},
          {"next_step", site.next_step()},
          {"count", site.count},
          {"place", to_json(issue.place())}};
}

void add_evidence(const ExportIssue& issue, const Expressions& expressions, bool with_all_stacks,
                  Json& described) {
  described["locals"] = to_array(issue.locals);
  described["symbols"] = to_array(issue.symbols, [](const Field& symbol) {
    return to_json(Field{symbol.name, readable_source(symbol.value)});
  });
  std::vector<ExpressionNode> tree = expressions.tree(issue);
  described["tree_size"] = tree.size();
  tree.resize(std::min(tree.size(), kMaxTreeNodes));
  described["tree"] = to_array(tree, [&](const ExpressionNode& node) {
    const Expression& step = *node.expression;
    Json row = {{"depth", node.depth},
                {"result", step.result},
                {"method", text_or_null(step.method)},
                {"arguments", step.arguments},
                {"place", to_json(step.place())}};
    if (with_all_stacks) add_stacks(step, row);
    return row;
  });
  add_stacks(issue, described);
}

Json describe_programs(const Processes& processes) {
  Json programs = Json::array();
  for (const Process* process : processes) {
    for (const Artifact& artifact : list_artifacts(*process)) {
      if (artifact.record->type->kind == "exported_program") programs.push_back(artifact.name);
    }
  }
  return programs;
}

}  // namespace

// `brief` leaves out the evidence. `item` narrows it to one issue, with the stacks of every step.
Result<Json> query_export(const Request& request) {
  const Processes& processes = request.analyses.processes();
  const std::string item = request.text("item");
  std::map<const Process*, Expressions> expressions;
  Json issues = Json::array();
  for (const ExportSite& site : find_export_sites(processes)) {
    if (!item.empty() && site.id != item) continue;
    issues.push_back(describe_site(site));
    if (request.flag("brief")) continue;
    const Process* process = site.first.process;
    add_evidence(site.first, expressions.try_emplace(process, *process).first->second,
                 !item.empty(), issues.back());
  }
  return Json{{"verdict", has_export(processes)
                              ? export_verdict(processes, request.analyses.get<collect_findings>())
                              : "This log has no records of an export."},
              {"issues", std::move(issues)},
              {"programs", describe_programs(processes)},
              {"notes", export_notes(processes)}};
}

}  // namespace tlview
