#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/fields.h"
#include "base/ranges.h"

namespace tlview::api {

struct Page {
  TL_OBJECT(Page, "Which part of its main list an answer has.");
  TL_FIELD(uint64_t, from);
  TL_FIELD(uint64_t, total, "The length of the whole list.");
  TL_FIELD(std::optional<uint64_t>, next, "The `from` of the next page. Null on the last.");
};

// A request's choice of a part of its answer's main list.
struct Paging {
  TL_OBJECT(Paging, "A part of a list.");
  TL_FIELD(Omitted<uint64_t>, from, "Skips this many entries.");
  TL_FIELD(Omitted<uint64_t>, limit, "Gives at most this many.");

  bool is_asked() const { return from || limit; }
  bool has(uint64_t index) const {
    return index >= from.value_or(0) && index - from.value_or(0) < limit.value_or(UINT64_MAX);
  }

  Page within(uint64_t total) const {
    const uint64_t first = std::min(from.value_or(0), total);
    const uint64_t end = first + std::min(limit.value_or(total), total - first);
    return {.from = first, .total = total, .next = end < total ? std::optional(end) : std::nullopt};
  }
  Omitted<Page> page(uint64_t total) const { return is_asked() ? within(total) : Omitted<Page>(); }

  template <typename Item>
  std::span<const Item> part_of(const std::vector<Item>& items) const {
    const Page part = within(items.size());
    return std::span(items)
        .first(static_cast<size_t>(part.next.value_or(part.total)))
        .subspan(static_cast<size_t>(part.from));
  }
  template <typename Item, typename Describe>
  auto list(const std::vector<Item>& items, const Describe& describe) const {
    return map_each(part_of(items), describe);
  }
};

}  // namespace tlview::api
