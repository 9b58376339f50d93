#pragma once

#include <concepts>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/json.h"
#include "base/string_map.h"
#include "importers/digest/layout.h"

namespace tlview::digest {

// Each string and stack is written once, on the first line that uses it, and referred to by number.
// What is empty is left out.
class EntryEncoder {
 public:
  // `records` has the digest's number for each record of the process, or kNoIndex.
  std::string encode(const Entry& entry, std::vector<uint32_t> records = {}) {
    records_ = std::move(records);
    Json json = write(entry);
    if (!new_stacks_.empty()) json["stacks"] = std::exchange(new_stacks_, Json::array());
    json["strings"] = std::exchange(new_strings_, Json::array());
    return to_text(json) + '\n';
  }

 private:
  template <typename T>
  Json write(const T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      return value;
    } else if constexpr (std::same_as<T, RecordIndex>) {
      return value == kNoIndex || records_[value] == kNoIndex ? Json() : Json(records_[value]);
    } else if constexpr (std::same_as<T, const Stack*>) {
      const auto [known, is_new] = stacks_.try_emplace(identity_of(*value), stacks_.size());
      if (is_new) new_stacks_.push_back(write(*value));
      return known->second;
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      if (const auto known = strings_.find(value); known != strings_.end()) return known->second;
      new_strings_.push_back(value);
      return strings_.emplace(value, strings_.size()).first->second;
    } else if constexpr (InstanceOf<T, std::optional> || InstanceOf<T, std::unique_ptr>) {
      return write(*value);
    } else if constexpr (InstanceOf<T, std::vector>) {
      Json array = Json::array();
      for (const auto& item : value) array.push_back(write(item));
      return array;
    } else {
      Json object = Json::object();
      for_each_field(value, [&]<typename Field>(std::string_view key, const Field& field) {
        if (is_blank(field)) return;
        Json written = this->write(field);
        if (!written.empty() || InstanceOf<Field, std::optional>) object[key] = std::move(written);
      });
      return object;
    }
  }

  template <typename T>
  static bool is_blank(const T& value) {
    if constexpr (requires { value.empty(); }) {
      return value.empty();
    } else if constexpr (HasFields<T> || std::same_as<T, RecordIndex>) {
      return false;  // that shows once it is written
    } else {
      return !static_cast<bool>(value);
    }
  }

  StringMap<size_t> strings_;
  StringMap<size_t> stacks_;
  Json new_strings_ = Json::array();
  Json new_stacks_ = Json::array();
  std::vector<uint32_t> records_;
};

}  // namespace tlview::digest
