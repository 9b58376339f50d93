#include "analysis/comm/layers.h"

#include <algorithm>

#include "base/ranges.h"
#include "base/string_map.h"
#include "base/text.h"
#include "base/wording.h"

namespace tlview {
namespace {

// "layers." and 3, for "layers.3".
std::pair<std::string_view, std::optional<uint32_t>> split_number(std::string_view name) {
  const size_t digits = name.find_last_not_of("0123456789") + 1;
  return {name.substr(0, digits), parse_integer<uint32_t>(name.substr(digits))};
}

std::string describe_parameters(const Module& module) {
  const std::vector<std::string> parts = map_each(module.parameters, [](const auto& each) {
    const auto& [name, placements] = each;
    return concat(code(name), ' ', code(placements));
  });
  return parts.empty() ? "no distributed parameters" : list_of(parts, 3);
}

// The rest of a sentence about `left`; empty if there is nothing to say.
std::string describe_own_difference(const Module& left, const Module& right) {
  if (left.type != right.type)
    return concat(" is a ", code(type_name(left)), ", not a ", code(type_name(right)), '.');
  if (left.parameters != right.parameters)
    return concat(" has ", describe_parameters(left), ", not ", describe_parameters(right), '.');
  if (left.children.size() == right.children.size()) return {};
  return concat(" calls ", count_of(left.children.size(), "module"), ", not ",
                right.children.size(), '.');
}

}  // namespace

std::string_view local_name(const ModuleTree& tree, uint32_t module) {
  std::string_view name = tree.modules[module].fqn;
  const uint32_t parent = tree.modules[module].parent;
  if (parent != kNoIndex) consume(name, concat(tree.modules[parent].fqn, '.'));
  return name;
}

std::string_view type_name(const Module& module) {
  return contains(module.type, "'") ? before(after(module.type, "'"), "'") : module.type;
}

Layers::Layers(const ModuleTree& tree, const std::vector<ModuleCounts>& counts)
    : tree_(tree), counts_(counts), likeness_(tree.modules.size()), fold_of_(tree.modules.size()) {
  StringMap<uint32_t> kinds;
  for (size_t index = tree.modules.size(); index-- > 0;) {
    const Module& module = tree.modules[index];
    std::string kind(module.type);
    for (const auto& [name, placements] : module.parameters) kind += concat('\n', name, placements);
    for (const Collectives& pass : counts[index].all.values) {
      kind += '\n';
      for (const auto& [name, count] : pass) kind += concat(name, count);
    }
    std::map<std::string_view, std::vector<uint32_t>> families;
    for (const uint32_t child : module.children) {
      const std::string_view name = local_name(tree, child);
      // A module that several layers share is listed under the first alone.
      if (name != tree.modules[child].fqn || counts[child].all.total() != 0)
        kind += concat('\n', name, ' ', likeness_[child]);
      if (const auto [stem, number] = split_number(name); number) families[stem].push_back(child);
    }
    likeness_[index] =
        kinds.try_emplace(std::move(kind), static_cast<uint32_t>(kinds.size())).first->second;
    for (const auto& [stem, family] : families) fold_family(family);
  }
}

void Layers::fold_family(const std::vector<uint32_t>& family) {
  std::map<uint32_t, std::vector<uint32_t>> by_likeness;
  for (const uint32_t module : family) by_likeness[likeness_[module]].push_back(module);
  for (const auto& [likeness, members] : by_likeness) {
    // Two alike may be so by chance, as `fc1` and `fc2` are when neither communicates.
    if (members.size() < 2 ||
        (members.size() == 2 &&
         !split_number(tree_.modules[members.front()].fqn).first.ends_with('.')))
      continue;
    std::vector<uint32_t> numbers;
    for (const uint32_t member : members)
      numbers.push_back(*split_number(tree_.modules[member].fqn).second);
    const Fold& fold = folds_.emplace_back(
        Fold{members, concat(split_number(local_name(tree_, members.front())).first,
                             list_of_numbers(std::move(numbers)))});
    for (const uint32_t member : members) fold_of_[member] = &fold;

    // The parts of a Sequential are numbered too, and are meant to differ in type.
    const auto is_peer = [&](uint32_t module) {
      return tree_.modules[module].type == tree_.modules[members.front()].type &&
             tree_.modules[module].children.empty() ==
                 tree_.modules[members.front()].children.empty();
    };
    if (2 * members.size() <= static_cast<size_t>(std::ranges::count_if(family, is_peer))) continue;
    for (const uint32_t module : family) {
      if (likeness_[module] != likeness && is_peer(module))
        oddities_[module] = describe_difference(module, members.front());
    }
  }
}

std::string Layers::describe_difference(uint32_t odd, uint32_t usual) const {
  PassCounts extra = counts_[odd].all;
  PassCounts missing = counts_[usual].all;
  extra.subtract(counts_[usual].all);
  missing.subtract(counts_[odd].all);
  std::vector<std::string> sentences;
  if (extra.total() != 0) sentences.push_back(concat("It adds ", extra.describe(), '.'));
  if (missing.total() != 0) sentences.push_back(concat("It lacks ", missing.describe(), '.'));

  // Modules are in pre-order, so the two layers can be walked side by side while their parts agree.
  const Module& layer = tree_.modules[odd];
  for (bool is_inside = true; is_inside;) {
    const Module& left = tree_.modules[odd++];
    const Module& right = tree_.modules[usual++];
    if (const std::string how = describe_own_difference(left, right); !how.empty()) {
      sentences.push_back(concat(
          &left == &layer ? "It"
                          : concat("Its ", code(after_last(left.fqn, concat(layer.fqn, '.')))),
          how));
      break;
    }
    is_inside =
        std::max(odd, usual) < tree_.modules.size() && tree_.modules[odd].depth > layer.depth;
  }
  return sentences.empty() ? "Its parts have other names, or share out its collectives differently."
                           : join(sentences, " ");
}

}  // namespace tlview
