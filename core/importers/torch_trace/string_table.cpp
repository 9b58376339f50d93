#include "importers/torch_trace/string_table.h"

#include <algorithm>

namespace tlview::torch_trace {
namespace {

std::optional<int64_t> number_of(JsonValue definition) {
  const std::vector<JsonValue> parts = definition.items();
  return parts.size() == 2 ? parts[1].integer() : std::nullopt;
}

}  // namespace

void StringTable::define(JsonValue definition) {
  const std::optional<int64_t> number = number_of(definition);
  if (!number) return;
  lowest_ = strings_.empty() ? *number : std::min(lowest_, *number);
  strings_[*number] = pool_.intern(definition.items().front().string());
}

bool StringTable::conflicts_with(JsonValue definition) const {
  return number_of(definition) == 0 && strings_.contains(0);
}

bool StringTable::could_descend_from(const StringTable& parent) const {
  return !parent.may_be_forked() && (lowest_ <= 0 || parent.strings_.contains(lowest_ - 1));
}

void StringTable::inherit(const StringTable& parent) {
  strings_.insert(parent.strings_.begin(), parent.strings_.end());
}

std::vector<std::string_view> StringTable::all() const {
  std::vector<std::string_view> all;
  all.reserve(strings_.size());
  for (const auto& [number, text] : strings_) all.push_back(text);
  std::ranges::sort(all);
  return all;
}

Stack StringTable::read_stack(JsonValue frames) const {
  Stack stack;
  const std::vector<JsonValue> items = frames.items();
  if (items.size() > kMaxStackFrames) return stack;
  for (const JsonValue frame : items) {
    const JsonValue file = frame["filename"];
    const auto known = strings_.find(file.integer().value_or(-1));
    const std::string_view name = known != strings_.end() ? known->second : file.string();
    stack.push_back({.file = name.empty() ? kUnknownFile : pool_.intern(name),
                     .line = line_number(frame["line"].integer()),
                     .function = pool_.intern(frame["name"].string()),
                     .code = pool_.intern(frame["loc"].string())});
  }
  return stack;
}

}  // namespace tlview::torch_trace
