#include "analysis/diff/run_diff.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "analysis/diff/normalise.h"
#include "base/ranges.h"
#include "base/text.h"

namespace tlview {
namespace {

// A launcher sets these anew for each run and rank.
constexpr auto kPerRunVariables = std::to_array<std::string_view>(
    {"TORCHELASTIC_*", "TORCH_TRACE*", "TORCH_DTRACE", "TORCH_LOGS*", "*_DIR"});

// Python writes a set in any order.
std::string comparable_value(std::string_view value) {
  if (value.starts_with('/') || value.starts_with("'/")) return "a path";
  std::string text = normalised(value);
  if (!value.starts_with('[') && !value.starts_with('{')) return text;
  auto items = map_each(split(std::string_view(text).substr(1, text.size() - 2), ","), trim);
  std::ranges::sort(items);
  return join(items, ",");
}

// Compiles patch some settings while they run, so two runs differ only if they share no value.
bool share_a_value(const Setting& was, const Setting& now) {
  std::set<std::string> values = {comparable_value(was.value)};
  for (const Setting::Change& change : was.changes) values.insert(comparable_value(change.value));
  return values.contains(comparable_value(now.value)) ||
         std::ranges::any_of(now.changes, [&](const Setting::Change& change) {
           return values.contains(comparable_value(change.value));
         });
}

std::vector<ValueChange> config_changes(const Environment& was, const Environment& now) {
  std::map<std::string, std::array<const Setting*, 2>> settings;
  for (size_t side = 0; side < 2; ++side) {
    for (const auto& [module, of_module] : (side == 0 ? was : now).configs) {
      for (const auto& [name, setting] : of_module)
        settings[concat(module, '.', name)][side] = &setting;
    }
  }
  const auto value_of = [](const Setting* setting) {
    return setting != nullptr ? std::optional(setting->value) : std::nullopt;
  };
  std::vector<ValueChange> changes;
  for (const auto& [name, sides] : settings) {
    const auto [before, after] = sides;
    const bool differs = before != nullptr && after != nullptr
                             ? !share_a_value(*before, *after)
                             : was.knows_overrides && now.knows_overrides &&
                                   (before != nullptr ? before : after)->is_overridden;
    if (differs) changes.push_back({name, value_of(before), value_of(after)});
  }
  return changes;
}

std::vector<ValueChange> field_changes(const std::vector<Field>& was,
                                       const std::vector<Field>& now) {
  std::map<std::string, ValueChange> fields;
  for (const Field& field : was)
    fields.try_emplace(field.name, ValueChange{field.name, field.value});
  for (const Field& field : now) {
    ValueChange& change = fields.try_emplace(field.name, ValueChange{field.name}).first->second;
    if (!change.now) change.now = field.value;
  }
  std::vector<ValueChange> changes;
  for (auto& [name, change] : fields) {
    if (change.was != change.now) changes.push_back(std::move(change));
  }
  return changes;
}

}  // namespace

SettingChanges SettingChanges::between(const Environment& was, const Environment& now) {
  SettingChanges changes = {field_changes(was.versions, now.versions), config_changes(was, now)};
  std::erase_if(changes.versions, [](const ValueChange& each) { return !each.was || !each.now; });
  if (was.knows_overrides && now.knows_overrides)
    changes.variables = field_changes(was.variables, now.variables);
  std::erase_if(changes.variables, [](const ValueChange& each) {
    return std::ranges::any_of(kPerRunVariables,
                               [&](std::string_view name) { return matches(name, each.name); }) ||
           comparable_value(each.was.value_or("")) == comparable_value(each.now.value_or(""));
  });
  return changes;
}

}  // namespace tlview
