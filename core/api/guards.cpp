#include "api/guards.h"

#include "analysis/guards/guards.h"

namespace tlview::api {
namespace {

GuardCount count_guards(const Compile* compile) {
  const CompileGuards guards(*compile);
  const tlview::Metrics* metrics = compile->forward();
  return {to_ref(*compile), guards.count_checks(),
          metrics != nullptr && metrics->guard_seconds ? metrics->guard_seconds
                                                       : guards.tree().latency_seconds};
}

GuardNode describe_guard(const GuardTree::Node& node, uint32_t checks, PathCompleter& paths) {
  WordedGuard worded = word_guard(node);
  return {.depth = node.depth,
          .kind = node.kind,
          .text = std::move(worded.text),
          .place = to_place(paths.complete(worded.place)),
          .line = node.line,
          .checks = checks};
}

}  // namespace

Result<GuardCounts> answer(const GuardCountsRequest& request, const Context& context) {
  std::vector<const Compile*> compiles = context.analyses.compiles();
  std::erase_if(compiles, [](const Compile* each) { return guards_record(*each) == nullptr; });
  return GuardCounts{.compiles = request.paging.list(compiles, count_guards),
                     .page = request.paging.page(compiles.size())};
}

Result<Guards> answer(const GuardsRequest& request, const Context& context) {
  TL_TRY(const Compile* compile, context.compile(request.compile));
  const auto guards = std::make_shared<const CompileGuards>(*compile);
  const auto rows =
      std::make_shared<const std::vector<GuardRow>>(list_guards(guards->tree(), request.filter));
  const std::span<const GuardRow> page = request.paging.part_of(*rows);
  const auto describe = [guards, rows, page, &paths = context.analyses.paths()](size_t index) {
    return describe_guard(guards->tree().nodes[page[index].node], page[index].checks, paths);
  };
  return Guards{.compile = to_ref(*compile),
                .artifact = artifact_of(*compile, guards->record()),
                .latency_seconds = guards->tree().latency_seconds,
                .checks = guards->count_checks(),
                .nodes = {page.size(), describe},
                .page = request.paging.page(rows->size())};
}

}  // namespace tlview::api
