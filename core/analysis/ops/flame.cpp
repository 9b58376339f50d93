#include "analysis/ops/flame.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_set>

#include "base/printable.h"
#include "base/text.h"

namespace tlview {
namespace {

constexpr uint64_t kMaxBarsAcross = 500;

std::string label_of(const Frame& frame, CppFrames& frames) {
  if (frame.is_cpp) return std::string(frames.name_of(frame));
  return concat(frame.function, " (", short_path(frame.file), ':', frame.line, ')');
}

}  // namespace

CallTree::CallTree(std::span<const OpCalls* const> ops, CppFrames& frames, FlameOptions options)
    : nodes_(1, {"all calls"}) {
  // Addresses compare faster than text. Files that were read apart have their own copies.
  std::unordered_set<std::string_view> texts;
  const auto address = [&](std::string_view text) { return texts.insert(text).first->data(); };
  std::map<std::tuple<uint32_t, const char*, const char*, uint32_t>, uint32_t> children;
  std::map<std::string_view, const char*> cpp_names;
  const auto descend = [&](uint32_t parent, const Frame* frame, const OpCalls& op) {
    auto key = std::tuple(parent, address(op.name), static_cast<const char*>(nullptr), uint32_t{0});
    if (frame != nullptr && frame->is_cpp) {
      std::get<1>(key) =
          cpp_names.try_emplace(frames.name_of(*frame), frame->function.data()).first->second;
    } else if (frame != nullptr) {
      key = {parent, address(frame->function), address(frame->file), frame->line};
    }
    const auto [entry, is_new] = children.try_emplace(key, static_cast<uint32_t>(nodes_.size()));
    if (is_new) {
      nodes_[parent].children.push_back(entry->second);
      nodes_.push_back(
          {frame != nullptr ? label_of(*frame, frames) : std::string(op.name), frame, 0, parent});
    }
    return entry->second;
  };
  for (const OpCalls* op : ops) {
    for (const CallingLine& line : op->lines) {
      for (const CallPath& path : line.paths) {
        std::vector<const Frame*> steps = path.frames();
        if (!options.shows_plumbing)
          std::erase_if(steps, [&](const Frame* frame) { return frames.is_folded(*frame); });
        steps.push_back(nullptr);
        if (options.is_bottom_up) std::ranges::reverse(steps);
        uint32_t at = 0;
        nodes_[at].count += path.count;
        for (const Frame* frame : steps) nodes_[at = descend(at, frame, *op)].count += path.count;
      }
    }
  }
  for (Node& node : nodes_)
    std::ranges::stable_sort(node.children, std::greater(),
                             [&](uint32_t child) { return nodes_[child].count; });
}

std::vector<CallTree::Bar> CallTree::bars(uint32_t root) const {
  std::vector<Bar> bars;
  for (uint32_t at = nodes_[root].parent; at != kNoIndex; at = nodes_[at].parent)
    bars.push_back({at});
  std::ranges::reverse(bars);
  for (uint32_t depth = 0; depth < bars.size(); ++depth) bars[depth].depth = depth;
  bars.push_back({root, static_cast<uint32_t>(bars.size())});
  for (size_t next = bars.size() - 1; next < bars.size(); ++next) {
    Bar below = {0, bars[next].depth + 1, bars[next].start};
    for (const uint32_t child : nodes_[bars[next].node].children) {
      if (nodes_[child].count < nodes_[root].count / kMaxBarsAcross) break;
      below.node = child;
      bars.push_back(below);
      below.start += nodes_[child].count;
    }
  }
  return bars;
}

std::string CallTree::folded_stacks() const {
  std::string text;
  for (const Node& leaf : nodes_) {
    uint64_t own = leaf.count;
    for (const uint32_t child : leaf.children) own -= nodes_[child].count;
    if (own == 0) continue;
    std::vector<std::string> labels;
    for (const Node* node = &leaf; node->parent != kNoIndex; node = &nodes_[node->parent]) {
      labels.push_back(replace_all(replace_all(printable(node->label), ";", ","), "\n", " "));
    }
    text += concat(join(std::views::reverse(labels), ";"), ' ', own, '\n');
  }
  return text;
}

}  // namespace tlview
