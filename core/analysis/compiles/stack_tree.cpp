#include "analysis/compiles/stack_tree.h"

#include <map>
#include <tuple>

namespace tlview {
namespace {

class Trie {
 public:
  struct Node {
    Frame frame;
    std::vector<size_t> children;
    std::vector<size_t> compiles;
  };
  static constexpr size_t kRoot = 0;

  Node& operator[](size_t index) { return nodes_[index]; }

  size_t descend(size_t parent, const Frame& frame) {
    const auto [edge, is_new] =
        edges_.try_emplace({parent, frame.line, frame.file, frame.function}, nodes_.size());
    if (is_new) {
      nodes_[parent].children.push_back(nodes_.size());
      nodes_.push_back({frame, {}, {}});
    }
    return edge->second;
  }

 private:
  std::vector<Node> nodes_{1};
  std::map<std::tuple<size_t, uint32_t, std::string_view, std::string_view>, size_t> edges_;
};

Trie insert_all(const std::vector<const Compile*>& compiles) {
  Trie trie;
  std::map<const Stack*, size_t> callers_by_stack;
  std::map<std::pair<const Process*, std::optional<uint32_t>>, size_t> callers_by_frame;
  for (size_t position = 0; position < compiles.size(); ++position) {
    const Compile& compile = *compiles[position];
    // One that hit the recompile limit has no stack: show it beside its function's last compile.
    size_t& callers = callers_by_frame[{compile.process, compile.id.frame}];
    if (compile.stack != nullptr) {
      const auto [known, is_new] = callers_by_stack.try_emplace(compile.stack, Trie::kRoot);
      if (is_new) {
        for (const Frame& frame : *compile.stack)
          known->second = trie.descend(known->second, frame);
      }
      callers = known->second;
    }
    const size_t node = compile.function ? trie.descend(callers, compile.function) : callers;
    trie[node].compiles.push_back(position);
  }
  return trie;
}

}  // namespace

std::vector<StackNode> build_stack_tree(const std::vector<const Compile*>& compiles) {
  Trie trie = insert_all(compiles);
  std::vector<StackNode> tree;
  // Not recursive: a stack can be tens of thousands of frames deep.
  std::vector<std::pair<size_t, size_t>> pending;
  const auto queue_children = [&](size_t node, size_t depth) {
    const std::vector<size_t>& children = trie[node].children;
    for (size_t i = children.size(); i-- > 0;) pending.emplace_back(children[i], depth);
  };
  queue_children(Trie::kRoot, 0);
  while (!pending.empty()) {
    auto [node, depth] = pending.back();
    pending.pop_back();
    Stack frames = {trie[node].frame};
    while (trie[node].children.size() == 1 && trie[node].compiles.empty()) {
      node = trie[node].children.front();
      frames.push_back(trie[node].frame);
    }
    tree.push_back({depth, std::move(frames), trie[node].compiles});
    queue_children(node, depth + 1);
  }
  if (!trie[Trie::kRoot].compiles.empty()) tree.push_back({0, {}, trie[Trie::kRoot].compiles});
  return tree;
}

}  // namespace tlview
