#include "analysis/guards/guards.h"

#include <algorithm>

#include "api/common.h"
#include "api/queries.h"

namespace tlview {

Result<Json> query_guard_counts(const Request& request) {
  Json compiles = Json::array();
  for (const Compile* compile : request.analyses.compiles()) {
    if (guards_record(*compile) == nullptr) continue;
    Metrics metrics = compile->forward() != nullptr ? *compile->forward() : Metrics{};
    if (!compile->process->topics.has(Topic::kMetrics)) {
      const CompileGuards guards(*compile);
      metrics.guard_count = std::ranges::count_if(
          guards.tree().nodes, [](const GuardTree::Node& node) { return !node.kind.empty(); });
      metrics.guard_seconds = guards.tree().latency_seconds;
    }
    compiles.push_back({{"compile", to_json(compile)},
                        {"checks", or_null(metrics.guard_count)},
                        {"latency_seconds", seconds_or_null(metrics.guard_seconds)}});
  }
  return Json{{"compiles", std::move(compiles)}};
}

Result<Json> query_guards(const Request& request) {
  const Result<const Compile*> compile = request.compile("compile");
  if (!compile) return compile.error();
  const CompileGuards guards(**compile);
  const GuardTree& tree = guards.tree();
  const auto describe_row = [](const GuardRow& row) {
    return Json{{"depth", row.node->depth}, {"kind", text_or_null(row.node->kind)},
                {"text", row.text},         {"place", to_json(row.place)},
                {"line", row.node->line},   {"checks", row.checks}};
  };
  return Json{
      {"compile", to_json(*compile)},
      {"artifact", name_or_null(**compile, guards.record())},
      {"latency_seconds", or_null(tree.latency_seconds)},
      {"checks", std::ranges::count_if(
                     tree.nodes, [](const GuardTree::Node& node) { return !node.kind.empty(); })},
      {"nodes", to_array(list_guards(tree, request.text("filter"), request.analyses.paths()),
                         describe_row)}};
}

}  // namespace tlview
