#include "query/comm/common.h"
#include "query/common.h"
#include "query/queries.h"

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

}  // namespace

Result<Json> query_comm_comparison(const Request& request) {
  if (const Result<const Dump*> selected = selected_dump(request); !selected)
    return selected.error();
  const DumpComparison& comparison = request.analyses.dump_comparison();
  return Json{
      {"columns", to_array(comparison.columns, describe_column)},
      {"total", comparison.differences.size()},
      {"differences", to_array(request.page_of(comparison.differences),
                               [&](const DumpComparison::Difference& row) {
                                 Json cells = Json::array();
                                 for (size_t column = 0; column < row.modules.size(); ++column) {
                                   cells.push_back(describe_cell(
                                       *comparison.columns[column].front(), row.modules[column]));
                                 }
                                 return Json{{"fqn", row.name},
                                             {"in_collectives", row.in_collectives},
                                             {"in_placements", row.in_placements},
                                             {"cells", std::move(cells)}};
                               })}};
}

}  // namespace tlview
