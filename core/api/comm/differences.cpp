#include "analysis/comm/differences.h"
#include "api/comm/selection.h"
#include "base/ranges.h"

namespace tlview::api {
namespace {

DumpColumn describe_column(const Dumps& column) {
  return {.labels = map_each(column, [](const Dump* dump) { return dump->process.label; }),
          .passes = describe_counts(*column.front(), column.front()->totals())};
}

std::optional<DumpCell> describe_dump_cell(const Dump& dump, uint32_t index) {
  if (index == kNoIndex) return std::nullopt;
  const tlview::Module& module = dump.tree.modules[index];
  return DumpCell{.fqn = module.fqn,
                  .own = describe_counts(dump, dump.counts[index].own),
                  .parameters = map_each(module.parameters, [](const auto& parameter) {
                    return Parameter{parameter.name, parameter.placements};
                  })};
}

}  // namespace

Result<DumpComparison> answer(const CommDifferencesRequest& request, const Context& context) {
  TL_CHECK(selected_dump(context));
  const tlview::DumpComparison& comparison = context.analyses.get<compare_dumps>();
  const std::vector<AlikeDifferences> rows =
      request.folded ? group_differences(comparison)
                     : map_each(comparison.differences,
                                [](const auto& row) { return AlikeDifferences{&row}; });
  const auto describe_row = [&](const AlikeDifferences& alike) {
    const tlview::DumpComparison::Difference& first = *alike.front();
    DumpDifference row = {.fqn = alike.size() > 1 ? pattern_of(first.name) : first.name,
                          .modules = alike.size(),
                          .in_collectives = first.in_collectives,
                          .in_placements = first.in_placements};
    for (const uint32_t module : first.modules)
      row.cells.push_back(
          describe_dump_cell(*comparison.columns[row.cells.size()].front(), module));
    return row;
  };
  return DumpComparison{.columns = map_each(comparison.columns, describe_column),
                        .total = rows.size(),
                        .modules = comparison.differences.size(),
                        .differences = request.paging.list(rows, describe_row),
                        .page = request.paging.page(rows.size())};
}

}  // namespace tlview::api
