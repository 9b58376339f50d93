#include "analysis/ops/lazy_graphs.h"

#include <algorithm>
#include <map>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "messages/lazy_graph.h"

namespace tlview {
namespace {

using Nodes = std::vector<GraphNode>;

Nodes nodes_in(std::string_view graph) {
  Nodes nodes;
  while (!graph.empty()) {
    if (const std::optional<GraphNode> node = GraphNode::parse(take_line(graph)))
      nodes.push_back(*node);
  }
  return nodes;
}

// The shapes of the inputs that `others` has no match for, in order.
std::vector<std::string_view> unmatched_inputs(const Nodes& nodes, const Nodes& others) {
  std::map<std::string_view, int64_t> spare;
  for (const GraphNode& node : others) spare[node.shape] += node.is_input() ? 1 : 0;
  std::vector<std::string_view> shapes;
  for (const GraphNode& node : nodes) {
    if (node.is_input() && spare[node.shape]-- <= 0) shapes.push_back(node.shape);
  }
  return shapes;
}

// The dimensions in which two shapes of one type and rank differ; the most there can be otherwise.
size_t distance(std::string_view left, std::string_view right) {
  const std::vector<std::string_view> a = split(after(left, "["), ",");
  const std::vector<std::string_view> b = split(after(right, "["), ",");
  if (before(left, "[") != before(right, "[") || a.size() != b.size() || left.ends_with("[]") ||
      right.ends_with("[]"))
    return SIZE_MAX;
  size_t differing = 0;
  for (size_t i = 0; i < a.size(); ++i) differing += a[i] != b[i] ? 1 : 0;
  return differing;
}

std::vector<GraphDifference::Change> changed_shapes(const Nodes& earlier, const Nodes& later,
                                                    bool is_aligned) {
  constexpr size_t kMaxChanges = 20;
  std::vector<GraphDifference::Change> changes;
  const auto add = [&](std::string_view was, std::string_view now) {
    const bool is_known = std::ranges::any_of(
        changes, [&](const auto& each) { return each.was == was && each.now == now; });
    if (!is_known && was != now && changes.size() < kMaxChanges)
      changes.push_back({std::string(was), std::string(now)});
  };
  if (is_aligned) {
    for (size_t i = 0; i < later.size(); ++i) {
      if (later[i].is_input()) add(earlier[i].shape, later[i].shape);
    }
    for (size_t i = 0; i < later.size() && changes.empty(); ++i)
      add(earlier[i].shape, later[i].shape);
    return changes;
  }
  // With no node to pair by, only a shape that is wholly new, and close to one that is gone, tells.
  std::vector<std::string_view> gone = unmatched_inputs(earlier, later);
  std::vector<std::string_view> added = unmatched_inputs(later, earlier);
  gone.resize(std::min(gone.size(), 10 * kMaxChanges));
  added.resize(std::min(added.size(), 10 * kMaxChanges));
  for (const std::string_view now : added) {
    const auto closest = std::ranges::min_element(
        gone, {}, [&](std::string_view was) { return distance(was, now); });
    if (closest != gone.end() && distance(*closest, now) == 1) add(*closest, now);
  }
  return changes;
}

std::vector<GraphDifference::OpChange> changed_ops(const Nodes& earlier, const Nodes& later) {
  std::map<std::string_view, int64_t> added;
  for (const GraphNode& node : earlier) --added[node.op];
  for (const GraphNode& node : later) ++added[node.op];
  std::vector<GraphDifference::OpChange> changes;
  for (const auto& [op, count] : added) {
    if (count != 0) changes.push_back({std::string(op), count});
  }
  std::ranges::stable_sort(changes, std::greater(),
                           [](const auto& change) { return std::abs(change.added); });
  return changes;
}

std::string describe_counts(const GraphRun& earlier, const GraphRun& later) {
  std::vector<std::string> changes;
  for (const auto& [noun, count] :
       {std::pair("inputs", &GraphRun::inputs), std::pair("outputs", &GraphRun::outputs)}) {
    if (earlier.*count && later.*count && earlier.*count != later.*count)
      changes.push_back(
          concat("its ", noun, " went from ", *(earlier.*count), " to ", *(later.*count)));
  }
  return list_of(changes, 2);
}

std::string describe(const GraphDifference& difference) {
  const auto became = [](const GraphDifference::Change& change) {
    return concat(code(change.was), " became ", code(change.now));
  };
  std::vector<std::string> parts;
  if (!difference.shapes.empty()) parts.push_back(list_of(map_each(difference.shapes, became), 2));
  std::vector<std::string> ops = map_each(difference.ops, [](const auto& each) {
    return concat(std::abs(each.added), each.added > 0 ? " more " : " fewer ", code(each.op));
  });
  if (ops.size() > 3) ops = {ops[0], ops[1], count_of(ops.size() - 2, "other change")};
  if (!ops.empty()) parts.push_back("it has " + list_of(ops, 3));
  if (difference.attributes) parts.push_back(became(*difference.attributes));
  return join(parts, ", and ");
}

}  // namespace

GraphDifference GraphDifference::between(const Run& earlier, const Run& later) {
  GraphDifference difference;
  const std::string counts = describe_counts(*earlier.logged, *later.logged);
  if (earlier.graph == nullptr || later.graph == nullptr) {
    difference.message =
        concat(counts, counts.empty() ? "" : "; ",
               "the graphs are not in this log, as they are in `XLA_SAVE_TENSORS_FILE`");
    return difference;
  }
  const std::string earlier_text = earlier.graph_process->payload(*earlier.graph);
  const std::string later_text = later.graph_process->payload(*later.graph);
  const Nodes was = nodes_in(earlier_text);
  const Nodes now = nodes_in(later_text);
  // Inputs that only changed places, as they do when the outputs change, are no new shapes.
  const auto has_same_input = [](const GraphNode& left, const GraphNode& right) {
    return !left.is_input() || left.shape == right.shape;
  };
  const bool is_aligned =
      std::ranges::equal(was, now, {}, &GraphNode::op, &GraphNode::op) &&
      (std::ranges::equal(was, now, has_same_input) || !unmatched_inputs(now, was).empty());
  difference.shapes = changed_shapes(was, now, is_aligned);
  difference.ops = changed_ops(was, now);
  if (is_aligned && difference.shapes.empty()) {
    const auto [left, right] =
        std::ranges::mismatch(was, now, {}, &GraphNode::attributes, &GraphNode::attributes);
    if (left != was.end())
      difference.attributes = {concat(left->op, ' ', left->attributes),
                               concat(right->op, ' ', right->attributes)};
  }
  difference.message = describe(difference);
  if (!difference.message.empty()) return difference;
  const bool has_shapes =
      std::ranges::any_of(now, [](const GraphNode& node) { return !node.shape.empty(); });
  difference.message =
      counts.empty() ? "it has the same operators, connected or ordered differently" : counts;
  if (!has_shapes)
    difference.message =
        "it has the same operators. This form has no shapes: save the graphs as `text`";
  return difference;
}

}  // namespace tlview
