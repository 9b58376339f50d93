#include "messages/guard_text.h"

#include <algorithm>

#include "base/text.h"
#include "messages/brackets.h"
#include "messages/traceback.h"

namespace tlview {
namespace {

constexpr std::string_view kCommentMark = "  # ";

// The source line may hold a comment of its own. A range has a place for each bound, and the last
// is the one that the user's code set.
Frame place_in_remarks(std::string_view remarks) {
  Frame place;
  size_t code_start = 0;
  for (size_t start = 0; start < remarks.size();) {
    const size_t end = std::min(remarks.find(kCommentMark, start), remarks.size());
    const std::string_view piece = remarks.substr(start, end - start);
    Frame found = parse_place(piece);
    if (!found.function.empty() && !found.file.starts_with('(')) {
      if (start > code_start) found.code = trim(remarks.substr(code_start, start - code_start - 2));
      if (!found.file.starts_with("_dynamo/")) place = found;
      code_start = end - after(piece, ") and ").size();
    }
    start = end + kCommentMark.size();
  }
  return place;
}

}  // namespace

GuardText GuardText::parse(std::string_view text) {
  const std::string_view line = take_line(text);
  const size_t end =
      std::min({find_outermost(line, kCommentMark), find_outermost(line, "(HINT:"), line.size()});
  GuardText guard;
  guard.check = trim(line.substr(0, end));
  guard.remarks = line.substr(end);
  consume(guard.remarks, kCommentMark);
  guard.place = most_telling_frame(parse_traceback(text));
  if (!guard.place) guard.place = place_in_remarks(guard.remarks);
  return guard;
}

GuardTree GuardTree::parse(std::string_view text) {
  GuardTree tree;
  tree.nodes.reserve(count_newlines(text) + 1);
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
