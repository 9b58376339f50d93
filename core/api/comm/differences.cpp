#include "analysis/comm/differences.h"
#include "api/comm/common.h"
#include "api/common.h"
#include "api/queries.h"

namespace tlview {
namespace {

Json describe_column(const Dumps& column) {
  return {{"labels", to_array(column, [](const Dump* dump) { return dump->process.label; })},
          {"passes", describe_counts(*column.front(), column.front()->totals())}};
}

Json describe_cell(const Dump& dump, uint32_t index) {
  if (index == kNoIndex) return nullptr;
  const Module& module = dump.tree.modules[index];
  return {{"fqn", module.fqn},
          {"own", describe_counts(dump, dump.counts[index].own)},
          {"parameters", to_array(module.parameters, [](const Module::Parameter& parameter) {
             return Json{{"name", parameter.name}, {"placements", parameter.placements}};
           })}};
}

Json describe_differences(const DumpComparison& comparison, const AlikeDifferences& alike) {
  const DumpComparison::Difference& first = *alike.front();
  Json cells = Json::array();
  for (size_t column = 0; column < first.modules.size(); ++column)
    cells.push_back(describe_cell(*comparison.columns[column].front(), first.modules[column]));
  return {{"fqn", alike.size() > 1 ? pattern_of(first.name) : first.name},
          {"modules", alike.size()},
          {"in_collectives", first.in_collectives},
          {"in_placements", first.in_placements},
          {"cells", std::move(cells)}};
}

}  // namespace

Result<Json> query_comm_comparison(const Request& request) {
  if (const Result<const Dump*> selected = selected_dump(request); !selected)
    return selected.error();
  const DumpComparison& comparison = request.analyses.get<compare_dumps>();
  std::vector<AlikeDifferences> rows;
  if (request.flag("folded")) {
    rows = group_differences(comparison);
  } else {
    for (const DumpComparison::Difference& row : comparison.differences) rows.push_back({&row});
  }
  return Json{{"columns", to_array(comparison.columns, describe_column)},
              {"total", rows.size()},
              {"modules", comparison.differences.size()},
              {"differences", to_array(request.page_of(rows), [&](const AlikeDifferences& alike) {
                 return describe_differences(comparison, alike);
               })}};
}

}  // namespace tlview
