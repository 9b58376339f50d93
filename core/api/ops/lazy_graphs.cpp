#include <numeric>

#include "analysis/ops/lazy_graph_difference.h"
#include "analysis/ops/lazy_graphs.h"
#include "api/common.h"
#include "api/queries.h"

namespace tlview {
namespace {

Json index_or_null(uint32_t index) { return index != kNoIndex ? Json(index) : Json(); }

Json describe_change(const GraphDifference::Change& change) {
  return {{"was", change.was}, {"now", change.now}};
}

Json describe_difference(const GraphDifference& difference) {
  return {{"message", difference.message},
          {"shapes", to_array(difference.shapes, describe_change)},
          {"ops", to_array(difference.ops,
                           [](const GraphDifference::OpChange& each) {
                             return Json{{"op", each.op}, {"added", each.added}};
                           })},
          {"attributes", difference.attributes ? describe_change(*difference.attributes) : Json()}};
}

class RunWriter {
 public:
  explicit RunWriter(const GraphRuns& all) : all_(all) {}

  Json describe(uint32_t index) {
    const Run& run = all_.runs[index];
    const GraphRun& logged = *run.logged;
    const bool is_news = run.previous != kNoIndex && run.is_compile;
    return {{"index", index},
            {"forced_by", run.line},
            {"place", to_json(all_.lines[run.line].place)},
            {"cause", text_or_null(all_.lines[run.line].cause)},
            {"is_compile", run.is_compile},
            {"is_execution", run.is_execution},
            {"is_unexpected", logged.is_unexpected},
            {"repeat_of", index_or_null(run.repeat_of)},
            {"previous", index_or_null(run.previous)},
            {"difference",
             is_news ? describe_difference(GraphDifference::between(all_.runs[run.previous], run))
                     : Json()},
            {"name", text_or_null(logged.name)},
            {"hash", text_or_null(logged.hash)},
            {"inputs", or_null(logged.inputs)},
            {"outputs", or_null(logged.outputs)},
            {"nodes", logged.graph != kNoIndex ? Json(logged.nodes) : Json()},
            {"sizes", to_array(logged.sizes)},
            {"stack", logged.stack != nullptr ? to_array(*logged.stack) : Json::array()},
            {"artifact", artifact_of(run)},
            {"file", run.process->input->name},
            {"line", logged.line}};
  }

 private:
  Json artifact_of(const Run& run) {
    if (run.graph == nullptr) return nullptr;
    if (!names_.contains(run.graph)) {
      for (Artifact& artifact : list_artifacts(*run.graph_process))
        names_[artifact.record] = std::move(artifact.name);
    }
    return names_[run.graph];
  }

  const GraphRuns& all_;
  std::map<const Record*, std::string> names_;
};

}  // namespace

Result<Json> query_graphs(const Request& request) {
  const GraphRuns& all = request.analyses.get<find_graph_runs>();
  std::vector<uint32_t> indices(all.runs.size());
  std::iota(indices.begin(), indices.end(), 0);
  if (const uint64_t line = request.count("forced_by", UINT64_MAX); line < all.lines.size())
    indices = all.lines[static_cast<size_t>(line)].runs;
  if (request.flag("compiles_only"))
    std::erase_if(indices, [&](uint32_t index) { return !all.runs[index].is_compile; });
  RunWriter writer(all);
  return Json{{"lines", to_array(all.lines,
                                 [](const ForcingLine& line) {
                                   return Json{{"place", to_json(line.place)},
                                               {"cause", text_or_null(line.cause)},
                                               {"is_cause_inferred", line.is_cause_inferred},
                                               {"reads_value", line.reads_value},
                                               {"compiles", line.compiles},
                                               {"executions", line.executions},
                                               {"graphs", line.graphs}};
                                 })},
              {"total", indices.size()},
              {"runs", to_array(request.page_of(indices),
                                [&](uint32_t index) { return writer.describe(index); })}};
}

}  // namespace tlview
