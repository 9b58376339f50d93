#include "api/ops/calls.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

#include "analysis/ops/flame.h"
#include "analysis/ops/report.h"
#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview::api {
namespace {

std::string line_id(const tlview::CallingLine& line) {
  return concat(line.place.file, ':', line.place.line);
}

CallingLine describe_calling_line(const tlview::CallingLine& line, CppFrames& frames) {
  return {.id = line_id(line),
          .place = to_place(line.place),
          .count = line.counts.total(),
          .counts = line.counts,
          .callers = map_each(line.callers, [&](const tlview::CallingLine::Function& caller) {
            return CppCaller{frames.name_of(*caller.frame), caller.frame->function, caller.count};
          })};
}

// The commonest few values of one of the sites' fields.
Commonest commonest(const CallPath& path, std::string_view OpSite::* field) {
  constexpr size_t kValuesListed = 8;
  std::map<std::string_view, uint64_t> counts;
  for (const OpSite* site : path.sites) counts[site->*field] += site->count;
  counts.erase("");
  auto values =
      map_each(counts, [](const auto& each) { return ValueCount{each.first, each.second}; });
  std::ranges::stable_sort(values, std::greater(), &ValueCount::count);
  values.resize(std::min(values.size(), kValuesListed));
  return {.distinct = counts.size(), .values = std::move(values)};
}

MergedStack describe_path(const CallPath& path, CppFrames& frames) {
  const OpSite& first = *path.sites.front();
  const tlview::Frame* caller = path.caller.frame;
  return {.count = path.count,
          .language = path.caller.language,
          .caller = caller != nullptr ? std::optional(frames.name_of(*caller)) : std::nullopt,
          .is_backward = first.is_backward,
          .error = first.error,
          .line = first.line,
          .shapes = commonest(path, &OpSite::shapes),
          .devices = commonest(path, &OpSite::device),
          .threads = commonest(path, &OpSite::thread),
          .stack = map_each(path.frames(), [&](const tlview::Frame* frame) {
            return StackFrame{to_frame(*frame), frames.is_folded(*frame), frame == caller};
          })};
}

// By its whole name, else every overload of what Python calls so; all of them for no name.
Result<std::vector<const OpCalls*>> selected_ops(Analyses& analyses, std::string_view name) {
  const std::vector<OpCalls>& ops = analyses.get<find_op_calls>();
  const bool is_whole = is_among(name, ops, &OpCalls::name);
  std::vector<const OpCalls*> selected;
  for (const OpCalls& op : ops) {
    std::string_view bare =
        contains(op.name, "::") ? after(op.name, "::") : before(after(op.name, "."), ".");
    const bool is_named = bare == name || (consume(bare, "sym_") && bare == name);
    if (name.empty() || (is_whole ? op.name == name : is_named)) selected.push_back(&op);
  }
  if (selected.empty() && !name.empty())
    return not_found(concat("This log has no operator called ", code(name), "."));
  return selected;
}

Result<CallTree> selected_tree(Analyses& analyses, const FoldedStacksRequest& request) {
  TL_TRY(const std::vector<const OpCalls*> ops, selected_ops(analyses, request.op));
  return CallTree(ops, analyses.shared<CppFrames>(), {request.bottom_up, request.all_frames});
}

}  // namespace

Result<Ops> answer(const OpsRequest& request, const Context& context) {
  Analyses& analyses = context.analyses;
  if (!analyses.has(Facet::kOps)) {
    return not_logged(
        "This log has no calls of operators. Record them with `tlview record --ops size -- python "
        "train.py`.");
  }
  TL_TRY(const std::vector<const OpCalls*> ops, selected_ops(analyses, request.op));
  Ops found = {.verdict = ops_verdict(analyses),
               .notes = ops_notes(analyses),
               .page = request.paging.page(ops.size())};
  for (const OpCalls* op : request.paging.part_of(ops)) {
    found.ops.push_back({.name = op->name,
                         .count = op->count,
                         .source = op->source,
                         .is_fallback = op->is_fallback,
                         .counts = op->counts,
                         .line_count = op->lines.size()});
    if (request.brief) continue;
    found.ops.back().lines = request.lines.list(op->lines, [&](const tlview::CallingLine& line) {
      return describe_calling_line(line, analyses.shared<CppFrames>());
    });
  }
  if (request.with_graphs) {
    found.graphs = std::move(*answer(LazyGraphsRequest(), context));
    found.metrics = std::move(*answer(MetricsRequest(), context));
  }
  if (request.stacks)
    found.stacks = std::move(
        answer(OpStacksRequest{.op = request.op, .paging = *request.stacks}, context)->stacks);
  return found;
}

Result<OpStacks> answer(const OpStacksRequest& request, const Context& context) {
  TL_TRY(const std::vector<const OpCalls*> ops, selected_ops(context.analyses, request.op));
  CppFrames& frames = context.analyses.shared<CppFrames>();
  const auto is_from_caller = [&](const CppFrames::Caller& caller) {
    if (caller.frame != nullptr) return frames.name_of(*caller.frame) == request.caller;
    return request.caller == "python" && caller.language == CppFrames::Caller::Language::kPython;
  };
  std::vector<const CallPath*> paths;
  for (const OpCalls* op : ops) {
    for (const tlview::CallingLine& line : op->lines) {
      if (!request.line.empty() && request.line != line_id(line)) continue;
      for (const CallPath& path : line.paths) {
        if (request.caller.empty() || is_from_caller(path.caller)) paths.push_back(&path);
      }
    }
  }
  std::ranges::stable_sort(paths, std::greater(), &CallPath::count);
  const auto describe_each = [&](const CallPath* path) { return describe_path(*path, frames); };
  return OpStacks{request.paging.list(paths, describe_each), request.paging.within(paths.size())};
}

Result<OpFlame> answer(const OpFlameRequest& request, const Context& context) {
  TL_TRY(const CallTree tree, selected_tree(context.analyses, request.stacks));
  OpFlame flame = {
      .root = static_cast<uint32_t>(request.root < tree.nodes().size() ? request.root : 0)};
  // Thousands of bars can share a frame, and its symbol may be longer than all else about them.
  std::map<std::tuple<std::string_view, std::string_view, uint32_t>, size_t> indices;
  const auto index_of = [&](const tlview::Frame& frame) {
    const auto [entry, is_new] =
        indices.try_emplace({frame.function, frame.file, frame.line}, flame.frames.size());
    if (is_new) flame.frames.push_back(to_frame(frame));
    return entry->second;
  };
  for (const CallTree::Bar& bar : tree.bars(flame.root)) {
    const CallTree::Node& node = tree.nodes()[bar.node];
    flame.bars.push_back({.id = bar.node,
                          .label = node.label,
                          .depth = bar.depth,
                          .start = bar.start,
                          .count = node.count});
    if (node.frame != nullptr) flame.bars.back().frame = index_of(*node.frame);
  }
  return flame;
}

Result<std::string> answer(const FoldedStacksRequest& request, const Context& context) {
  TL_TRY(const CallTree tree, selected_tree(context.analyses, request));
  return tree.folded_stacks();
}

}  // namespace tlview::api
