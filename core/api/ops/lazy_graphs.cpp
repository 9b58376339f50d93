#include "api/ops/lazy_graphs.h"

#include <numeric>

#include "analysis/ops/lazy_graphs.h"
#include "api/search/presentation.h"
#include "base/ranges.h"

namespace tlview::api {
namespace {

ForcingLine describe_forcing_line(const tlview::ForcingLine& line) {
  return {.place = to_place(line.place),
          .cause = line.cause,
          .is_cause_inferred = line.is_cause_inferred,
          .reads_value = line.reads_value,
          .compiles = line.compiles,
          .executions = line.executions,
          .graphs = line.graphs};
}

GraphRun describe_run(const GraphRuns& all, uint32_t index, ArtifactNames& names) {
  const Run& run = all.runs[index];
  const tlview::GraphRun& logged = *run.logged;
  const bool is_news = run.previous != kNoIndex && run.is_compile;
  return {.index = index,
          .forced_by = run.line,
          .place = to_place(all.lines[run.line].place),
          .cause = all.lines[run.line].cause,
          .is_compile = run.is_compile,
          .is_execution = run.is_execution,
          .is_unexpected = logged.is_unexpected,
          .repeat_of = to_index(run.repeat_of),
          .previous = to_index(run.previous),
          .difference = is_news
                            ? std::optional(GraphDifference::between(all.runs[run.previous], run))
                            : std::nullopt,
          .name = logged.name,
          .hash = logged.hash,
          .inputs = logged.inputs,
          .outputs = logged.outputs,
          .nodes = only_if(logged.graph != kNoIndex, logged.nodes),
          .sizes = to_bindings(logged.sizes),
          .stack = logged.stack != nullptr ? to_frames(*logged.stack) : Frames(),
          .artifact = run.graph != nullptr ? names.of(*run.graph_process, *run.graph) : "",
          .file = run.process->part_with(Facet::kLazy)->input->name,
          .line = logged.line};
}

}  // namespace

Result<LazyGraphs> answer(const LazyGraphsRequest& request, const Context& context) {
  const GraphRuns& all = context.analyses.get<find_graph_runs>();
  std::vector<uint32_t> indices(all.runs.size());
  std::iota(indices.begin(), indices.end(), 0);
  if (request.forced_by && *request.forced_by < all.lines.size())
    indices = all.lines[static_cast<size_t>(*request.forced_by)].runs;
  if (request.compiles_only)
    std::erase_if(indices, [&](uint32_t index) { return !all.runs[index].is_compile; });
  ArtifactNames names;
  const auto describe_each = [&](uint32_t index) { return describe_run(all, index, names); };
  return LazyGraphs{.lines = map_each(all.lines, describe_forcing_line),
                    .total = indices.size(),
                    .runs = request.paging.list(indices, describe_each),
                    .page = request.paging.page(indices.size())};
}

}  // namespace tlview::api
