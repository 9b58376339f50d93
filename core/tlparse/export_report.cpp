#include "tlparse/export_report.h"

#include <map>

#include "analysis/export/report.h"
#include "tlparse/contents.h"
#include "tlparse/pages/export_pages.h"

namespace tlview::tlparse {

void write_export_report(const Context& context, const Processes& processes, Folder& folder) {
  std::map<const Record*, ExportIssue> issues;
  std::map<const Process*, Expressions> expressions;
  for (const Process* process : processes) {
    for (ExportIssue& issue : find_export_issues(*process)) issues[issue.record] = std::move(issue);
    expressions.emplace(process, *process);
  }

  Contents contents;
  ExportIndex index = {.notes = export_notes(processes)};
  walk_records(context, processes, nullptr, [&](const Visited& visited) {
    if (visited.is_of_other_rank || visited.record.type->is_event) return;
    if (visited.envelope.kind == "exported_program") {
      index.programs.push_back(contents.add_file(visited, "exported_program", ".txt").url);
      folder.write(index.programs.back(), visited.payload);
      return;
    }
    write_loose_payload(visited, folder);
    const auto found = issues.find(&visited.record);
    if (found == issues.end()) return;
    const ExportIssue& issue = found->second;
    std::string& page = index.issues.emplace_back(&issue, "").second;
    if (!issue.has_expression()) return;
    page = contents.add_file(visited, "symbolic_guard_information", ".html").url;
    folder.write(page, export_guard_page(issue, expressions.at(&visited.process).tree(issue)));
  });
  folder.write("index.html", export_index_page(context.options, index));
}

}  // namespace tlview::tlparse
