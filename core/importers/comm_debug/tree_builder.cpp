#include "importers/comm_debug/tree_builder.h"

#include <algorithm>
#include <ranges>

#include "base/md5.h"
#include "base/text.h"

namespace tlview::comm_debug {
namespace {

// Of what JSON and table have in common, at every noise level.
std::string digest_of(const ModuleTree& tree) {
  Md5 digest;
  for (const Module& module : tree.modules) {
    digest.add(module.fqn);
    for (const Collectives* counts : {&module.forward, &module.backward}) {
      for (const auto& [name, count] : *counts) digest.add(concat(' ', name, ' ', count));
      digest.add("\n");
    }
  }
  return digest.hex();
}

}  // namespace

uint32_t TreeBuilder::keep(const OperationText& operation) {
  key_.assign(operation.name).append("\n").append(operation.mesh);
  for (const auto* texts : {&operation.shapes, &operation.placements}) {
    for (const std::string& text : *texts) key_.append("\n").append(text);
  }
  if (const auto found = operations_by_text_.find(key_); found != operations_by_text_.end())
    return found->second;

  Operation& kept =
      operations_.emplace_back(Operation{keep(operation.name), {}, keep(operation.mesh)});
  kept.operands.resize(std::max(operation.shapes.size(), operation.placements.size()));
  for (size_t i = 0; i < operation.shapes.size(); ++i)
    kept.operands[i].shape = keep(operation.shapes[i]);
  for (size_t i = 0; i < operation.placements.size(); ++i)
    kept.operands[i].placements = keep(operation.placements[i]);
  return operations_by_text_[key_] = static_cast<uint32_t>(operations_.size() - 1);
}

uint32_t TreeBuilder::find(std::string_view fqn) const {
  const auto found = by_fqn_.find(fqn);
  return found == by_fqn_.end() ? kNoIndex : found->second;
}

uint32_t TreeBuilder::add(Module module) {
  const auto index = static_cast<uint32_t>(modules_.size());
  by_fqn_.emplace(module.fqn, index);
  modules_.push_back(std::move(module));
  return index;
}

void TreeBuilder::adopt(uint32_t parent, uint32_t child) {
  if (parent == child || modules_[child].parent != kNoIndex) return;
  modules_[child].parent = parent;
  modules_[parent].children.push_back(child);
}

void TreeBuilder::count_children(uint32_t index) {
  for (const auto pass : {&Module::forward, &Module::backward}) {
    Collectives sum;
    for (const uint32_t child : modules_[index].children) {
      for (const auto& [name, count] : modules_[child].*pass) sum[name] += count;
    }
    Collectives& own = modules_[index].*pass;
    for (const auto& [name, count] : sum) own[name] = std::max(own[name], count);
  }
}

void TreeBuilder::finish(uint32_t root, bool is_table, std::optional<uint32_t> rank) {
  auto tree = std::make_unique<ModuleTree>();
  tree->operations = std::move(operations_);
  tree->is_table = is_table;
  std::vector<std::pair<uint32_t, uint32_t>> waiting = {{root, kNoIndex}};
  while (!waiting.empty()) {
    const auto [old_index, parent] = waiting.back();
    waiting.pop_back();
    const auto index = static_cast<uint32_t>(tree->modules.size());
    Module& module = tree->modules.emplace_back(std::move(modules_[old_index]));
    for (const uint32_t child : std::views::reverse(module.children)) {
      if (child != root) waiting.emplace_back(child, index);
    }
    module.children.clear();
    module.parent = parent;
    module.depth = parent == kNoIndex ? 0 : tree->modules[parent].depth + 1;
    if (parent != kNoIndex) tree->modules[parent].children.push_back(index);
  }

  Process& process = *log_.processes.emplace_back(std::make_unique<Process>());
  process.input = &input_;
  process.rank = rank;
  process.topics = Topics::none();
  process.digest = digest_of(*tree);
  process.record_count = tree->modules.size();
  process.modules = std::move(tree);
}

}  // namespace tlview::comm_debug
