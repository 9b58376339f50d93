#include "messages/lazy_graph.h"

#include <algorithm>

#include "base/text.h"
#include "messages/brackets.h"

namespace tlview {
namespace {

bool is_operator_name(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](char c) {
    return is_word_char(c) || c == ':' || c == '-' || c == '.';
  });
}

// node4 [label="aten::t_copy\nFloat[16,4]\ndevice=CPU0"]
GraphNode parse_dot_node(std::string_view line) {
  const std::string_view label = before_last(after(line, "[label=\""), "\"");
  const std::string_view rest = after(label, "\\n");
  return {before(label, "\\n"), before(before(rest, "\\n"), "{"), after(rest, "\\n")};
}

// %2 = f32[5,5]{1,0} aten::mm(%1, %0), key=value    or    %2 = [Float[5,5]] aten::mm(%1, %0)
GraphNode parse_shaped_node(std::string_view definition) {
  const size_t end = std::min(find_outermost(definition, " "), definition.size());
  std::string_view shape = definition.substr(0, end);
  if (consume(shape, "[")) consume_suffix(shape, "]");
  if (!shape.starts_with('(')) shape = before(shape, "{");
  const std::string_view call = trim(definition.substr(end));
  const std::string_view operands = after(call, "(");
  const size_t close = std::min(find_outermost(operands, ")"), operands.size());
  return {before(call, "("), shape, after(operands.substr(close), ", ")};
}

}  // namespace

std::optional<GraphNode> GraphNode::parse(std::string_view line) {
  if (!line.starts_with(' ')) return std::nullopt;
  line = trim(line);
  GraphNode node;
  const std::string_view definition = after(line, " = ");
  if (line.starts_with("node") && !contains(before(line, "["), "->")) {
    node = parse_dot_node(line);
  } else if (contains(before(line, " = "),
                      " : ")) {  // %4 : Tensor = aten::t_copy[source="..."](%3)
    node.op = definition.substr(0, definition.find_first_of("[("));
  } else if (definition.starts_with("stablehlo.") || definition.starts_with("\"stablehlo.")) {
    node.op = definition.substr(definition.starts_with('"') ? 1 : 0);
    node.op = node.op.substr(0, node.op.find_first_of(" (\""));
    node.shape = after_last(after_last(definition, " : "), "-> ");
  } else if (contains(definition, "(")) {
    node = parse_shaped_node(definition);
  }
  return is_operator_name(node.op) ? std::optional(node) : std::nullopt;
}

bool starts_lazy_graph(std::string_view line) {
  return line == "IR {" || line.starts_with("graph(%p0 ") || line == "digraph G {" ||
         line.starts_with("HloModule ");
}

}  // namespace tlview
