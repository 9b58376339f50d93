#include "messages/guard_tree.h"

#include <algorithm>

#include "base/text.h"

namespace tlview {

GuardTree GuardTree::parse(std::string_view text) {
  GuardTree tree;
  for (uint32_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    if (consume(line, "Guard latency = ") || consume(line, "Guard eval latency = ")) {
      if (const auto microseconds = parse_number(line)) tree.latency_seconds = *microseconds / 1e6;
    }
    const size_t margin = std::min(line.find_first_not_of("| "), line.size());
    line.remove_prefix(margin);
    if (!consume(line, "+- ") || line == "RootGuardManager") continue;

    Node node;
    node.line = number;
    // What is checked last is drawn beside the root instead of under it.
    const uint32_t deepest = tree.nodes.empty() ? 0 : tree.nodes.back().depth + 1;
    node.depth = std::min(static_cast<uint32_t>(std::max<size_t>(margin / 2, 1) - 1), deepest);
    const std::string_view label = before(line, ":");
    if (!contains(label, "Manager")) {
      node.kind = label;
      node.text = trim(after(line, ":"));
    } else if (contains(line, "source=")) {
      node.text = before(after(line, "source="), ", accessed_by=");
    } else {
      node.text = line;
    }
    tree.nodes.push_back(node);
  }
  return tree;
}

}  // namespace tlview
