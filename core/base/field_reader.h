#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/fields.h"
#include "base/json.h"
#include "base/result.h"

namespace tlview {

// Fills the types of fields.h from JSON. An unknown key, a value of another type, and a missing
// field that is neither Omitted nor TL_OPTIONAL are errors that name the field.
class FieldReader {
 public:
  template <typename T>
  void read(const Json& json, T& value);

  // The members of one object, which may be the fields of several structs.
  class Members {
   public:
    Members(FieldReader& reader, const Json& object) : reader_(reader), object_(object) {}

    template <HasFields T>
    void read(T& part) {
      for_each_field(part, *this);
    }
    // Call after the last part.
    void finish() const;

    template <typename T>
    [[gnu::noinline]] void operator()(const char* key, T& value, bool is_optional) {
      if (const Json* member = find(key, is_optional || InstanceOf<T, Omitted>))
        reader_.read_at(key, *member, value);
    }

   private:
    const Json* find(const char* key, bool may_be_missing);

    FieldReader& reader_;
    const Json& object_;
    std::vector<const char*> keys_;
    const char* missing_ = nullptr;
  };

  // The first error, if there was one.
  Status status() const { return error_ ? Status(*error_) : Done{}; }

 private:
  template <typename T>
  void read_at(std::string_view step, const Json& json, T& value) {
    path_.push_back(step);
    read(json, value);
    path_.pop_back();
  }

  void fail(std::string_view key, std::string_view complaint);
  bool expect(bool holds, std::string_view expected);
  // Its index, or 0 after an error.
  size_t read_choice(const Json& json, std::span<const char* const> names);

  std::vector<std::string_view> path_;
  std::optional<Error> error_;
};

template <typename T>
void FieldReader::read(const Json& json, T& value) {
  if constexpr (HasFields<T>) {
    Members members(*this, json);
    members.read(value);
    members.finish();
  } else if constexpr (std::same_as<T, Json>) {
    value = json;
  } else if constexpr (requires { T::kNames; }) {
    value = T::kNames[read_choice(json, T::kNames)];
  } else if constexpr (std::derived_from<T, std::string>) {
    if (std::same_as<T, TextOrNull> && json.is_null()) return;
    if (expect(json.is_string(), "a string")) value.assign(json.get_ref<const std::string&>());
  } else if constexpr (NamedEnum<T>) {
    value = static_cast<T>(read_choice(json, names_of(value)));
  } else if constexpr (std::same_as<T, bool>) {
    if (expect(json.is_boolean(), "true or false")) value = json.get<bool>();
  } else if constexpr (std::integral<T>) {
    const bool fits = json.is_number_unsigned()
                          ? std::in_range<T>(json.get<uint64_t>())
                          : json.is_number_integer() && std::in_range<T>(json.get<int64_t>());
    if (expect(fits, std::is_signed_v<T> ? "a whole number" : "a whole number from 0 up"))
      value = json.get<T>();
  } else if constexpr (InstanceOf<T, std::optional>) {
    if (InstanceOf<T, Omitted> || !json.is_null()) read(json, value.emplace());
  } else if constexpr (InstanceOf<T, Keyed>) {
    if (!expect(json.is_object(), "an object")) return;
    for (const auto& [key, item] : json.get_ref<const Json::object_t&>()) {
      value.emplace_back().first = key;
      read_at(key, item, value.back().second);
    }
  } else if constexpr (InstanceOf<T, std::vector>) {
    if (!expect(json.is_array(), "an array")) return;
    value.resize(json.size());
    for (size_t i = 0; i < value.size(); ++i) read_at(std::to_string(i), json[i], value[i]);
  } else if (expect(json.is_number(), "a number")) {
    value = json.get<double>();
  }
}

template <typename T>
Result<T> read_json(const Json& json) {
  T value{};
  FieldReader reader;
  reader.read(json, value);
  if (const Status read = reader.status(); !read) return read.error();
  return value;
}

}  // namespace tlview
