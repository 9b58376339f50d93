#include "analysis/fx/groups.h"

#include <algorithm>
#include <span>

#include "base/ranges.h"
#include "base/text.h"

namespace tlview::fx {
namespace {

constexpr size_t kMaxModuleDepth = 32;

class Grouper {
 public:
  Grouper(const Graph& graph, const InputOrigins& origins)
      : nodes_(graph.nodes), modules_(infer_modules(graph, origins)) {
    result_.group_of.resize(nodes_.size());
    add_members(add_group({}), order_steps(), 0);
  }

  Grouping take() { return std::move(result_); }

 private:
  using Kind = FxGroup::Kind;

  // A node, with the inputs that it is the first to read.
  struct Step {
    uint32_t node = 0;
    std::vector<uint32_t> inputs;
  };
  using Steps = std::span<const Step>;

  std::vector<Step> order_steps() const {
    std::vector<Step> steps;
    std::vector<bool> is_placed(nodes_.size());
    for (uint32_t at = 0; at < nodes_.size(); ++at) {
      if (nodes_[at].kind != Node::Kind::kCall) continue;
      Step& step = steps.emplace_back(Step{at});
      is_placed[at] = true;
      for (const uint32_t input : nodes_[at].inputs) {
        if (!is_placed[input]) step.inputs.push_back(input);
        is_placed[input] = true;
      }
    }
    // What is left is the output, and inputs that nothing else reads.
    for (uint32_t at = 0; at < nodes_.size(); ++at) {
      if (!is_placed[at]) steps.push_back({at});
    }
    return steps;
  }

  uint32_t add_group(FxGroup group) {
    result_.groups.push_back(std::move(group));
    return static_cast<uint32_t>(result_.groups.size() - 1);
  }

  std::string_view submodule_of(const Step& step, size_t depth) const {
    const ModulePath& path = modules_[step.node];
    return depth < std::min(path.size(), kMaxModuleDepth) ? std::string_view(path[depth]) : "";
  }

  bool belong_together(const Step& one, const Step& other, size_t depth) const {
    const std::string_view submodule = submodule_of(one, depth);
    if (submodule != submodule_of(other, depth)) return false;
    const Frame& place = nodes_[one.node].place;
    const Frame& other_place = nodes_[other.node].place;
    return !submodule.empty() ||
           (place && place.line == other_place.line && place.file == other_place.file);
  }

  void add_members(uint32_t group, Steps steps, size_t depth) {
    std::vector<Steps> runs;
    for (size_t start = 0, end = 1; start < steps.size(); start = end++) {
      while (end < steps.size() && belong_together(steps[start], steps[end], depth)) ++end;
      runs.push_back(steps.subspan(start, end - start));
    }
    // A box around everything in a box says nothing.
    if (runs.size() == 1 && submodule_of(steps.front(), depth).empty()) runs = one_by_one(steps);
    add_runs(group, runs, depth);
  }

  static std::vector<Steps> one_by_one(Steps steps) {
    return map_each(steps, [](const Step& step) { return Steps(&step, 1); });
  }

  void add_runs(uint32_t group, std::span<const Steps> runs, size_t depth) {
    constexpr size_t kMax = Grouping::kMaxMembers;
    if (runs.size() <= kMax) {
      for (const Steps run : runs) add_run(group, run, depth);
      return;
    }
    const size_t count = std::min((runs.size() + kMax - 1) / kMax, kMax);
    for (size_t part = 0; part < count; ++part) {
      const size_t start = runs.size() * part / count;
      const auto stretch = runs.subspan(start, (runs.size() * (part + 1) / count) - start);
      const std::string label = concat(nodes_[stretch.front().front().node].name, " to ",
                                       nodes_[stretch.back().back().node].name);
      add_runs(add_group({Kind::kStretch, label, group}), stretch, depth);
    }
  }

  void add_run(uint32_t group, Steps run, size_t depth) {
    const Step& first = run.front();
    if (!submodule_of(first, depth).empty()) {
      const std::string label = join(std::span(modules_[first.node]).first(depth + 1), ".");
      add_members(add_group({Kind::kModule, label, group}), run, depth + 1);
    } else if (run.size() > 1) {
      const Frame& place = nodes_[first.node].place;
      const std::string label = place.code.empty() ? concat(short_path(place.file), ':', place.line)
                                                   : std::string(place.code);
      add_runs(add_group({Kind::kSourceLine, label, group}), one_by_one(run), depth);
    } else {
      result_.group_of[first.node] = group;
      for (const uint32_t input : first.inputs) result_.group_of[input] = group;
    }
  }

  const std::vector<Node>& nodes_;
  std::vector<ModulePath> modules_;
  Grouping result_;
};

}  // namespace

Grouping group_nodes(const Graph& graph, const InputOrigins& origins) {
  return Grouper(graph, origins).take();
}

}  // namespace tlview::fx
