#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <ranges>
#include <span>
#include <type_traits>
#include <vector>

// What C++23 has, or nearly, for lists.

namespace tlview {

template <typename Item, typename Range>
void append(std::vector<Item>& list, Range&& more) {
  if constexpr (std::is_lvalue_reference_v<Range> ||
                std::ranges::view<std::remove_cvref_t<Range>>) {
    std::ranges::copy(more, std::back_inserter(list));
  } else {
    std::ranges::move(more, std::back_inserter(list));
  }
}

// What `make` gives for each item.
template <typename Range, typename Make>
auto map_each(const Range& items, Make make) {
  std::vector<
      std::remove_cvref_t<std::invoke_result_t<Make, std::ranges::range_reference_t<const Range>>>>
      made;
  if constexpr (std::ranges::sized_range<const Range>) made.reserve(std::ranges::size(items));
  for (const auto& item : items) made.push_back(std::invoke(make, item));
  return made;
}

template <typename Range, typename Accept>
auto those_where(const Range& items, Accept accept) {
  std::vector<std::ranges::range_value_t<Range>> kept;
  std::ranges::copy_if(items, std::back_inserter(kept), accept);
  return kept;
}

template <typename Range, typename Value, typename Key = std::identity>
bool is_among(const Value& value, const Range& items, Key key = {}) {
  return std::ranges::find(items, value, key) != std::ranges::end(items);
}

template <typename T>
std::span<const T> first_of(const std::vector<T>& items, size_t limit) {
  return std::span(items).first(std::min(items.size(), limit));
}

// The first item whose key is `value`, or null.
template <typename Range, typename Value, typename Key>
auto* find_by(Range& items, const Value& value, Key key) {
  const auto found = std::ranges::find(items, value, key);
  return found == std::ranges::end(items) ? nullptr : &*found;
}

// One item for each key, in the order in which the keys were first met.
template <typename Key, typename Item>
class Grouped {
 public:
  // `first` becomes the key's item if it has none. The reference lasts until another is added.
  Item& of(const Key& key, Item first = {}) {
    const auto [entry, is_new] = positions_.try_emplace(key, items.size());
    return is_new ? items.emplace_back(std::move(first)) : items[entry->second];
  }

  std::vector<Item> items;

 private:
  std::map<Key, size_t> positions_;
};

}  // namespace tlview
