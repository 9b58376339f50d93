#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/fields.h"
#include "base/printable.h"
#include "cli/terminal.h"

namespace tlview::cli {

// Makes every string in an answer safe for a terminal.
template <typename T>
void make_printable(T& value) {
  if constexpr (HasFields<T>) {
    for_each_field(value, [](const char* /*key*/, auto& field) { make_printable(field); });
  } else if constexpr (std::derived_from<T, std::string>) {
    value.assign(printable(value));
  } else if constexpr (InstanceOf<T, std::optional>) {
    if (value) make_printable(*value);
  } else if constexpr (InstanceOf<T, std::variant>) {
    std::visit([](auto& held) { make_printable(held); }, value);
  } else if constexpr (InstanceOf<T, std::pair>) {
    make_printable(value.first);
    make_printable(value.second);
  } else if constexpr (InstanceOf<T, std::vector>) {
    for (auto& item : value) make_printable(item);
  } else if constexpr (InstanceOf<T, Unrolled>) {
    value.item = [raw = std::move(value.item)](size_t index) {
      auto item = raw(index);
      make_printable(item);
      return item;
    };
  } else {
    static_assert(std::is_enum_v<T> || std::convertible_to<T, double>, "It may hold text.");
  }
}

}  // namespace tlview::cli
