#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/fields.h"
#include "base/json.h"
#include "base/text.h"

namespace tlview::cli {

// Describes the types of fields.h in JSON Schema.
class Schema {
 public:
  // The schema of a value. That of a struct is a reference to its definition.
  template <typename T>
  Json of();

  // As it is printed, with the version of its format.
  template <HasFields T>
  static Json of_answer(Schema& schema) {
    return schema.versioned(schema.of<T>(), T::kTitle);
  }

  const Json& definitions() const { return definitions_; }

 private:
  template <HasFields T>
  void add_fields(Json& object) {
    for_each_declared_field<T>([&]<typename Type>(const FieldOf<T, Type>& field) {
      if constexpr (HasFields<Type>) {
        if (field.key.empty()) return add_fields<Type>(object);
      }
      add_field(object, field.key, field.description, of<Type>(),
                field.is_optional || InstanceOf<Type, Omitted>);
    });
  }

  template <typename... Types>
  Json any_of(const std::variant<Types...>* /*variant*/) {
    return {{"anyOf", Json::array({of<Types>()...})}};
  }

  static Json typed(const char* type, const char* key = nullptr, Json value = {});
  static Json nullable(Json schema);
  static Json new_object(std::string_view description);
  static void add_field(Json& object, std::string_view key, std::string_view description,
                        Json schema, bool is_optional);
  Json versioned(Json reference, std::string_view title);

  Json definitions_ = Json::object();
};

template <typename T>
Json Schema::of() {
  if constexpr (HasFields<T>) {
    const std::string title(T::kTitle);
    if (!definitions_.contains(title)) {
      Json object = new_object(T::kDescription);
      add_fields<T>(object);
      definitions_[title] = std::move(object);
    }
    return {{"$ref", "#/$defs/" + title}};
  } else if constexpr (std::same_as<T, Json>) {
    return Json::object();
  } else if constexpr (requires { T::kNames; }) {
    return typed("string", "enum", T::kNames);
  } else if constexpr (NamedEnum<T>) {
    return typed("string", "enum", names_of(T()));
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    return std::same_as<T, TextOrNull> ? nullable(typed("string")) : typed("string");
  } else if constexpr (std::integral<T>) {
    return typed(std::same_as<T, bool> ? "boolean" : "integer");
  } else if constexpr (InstanceOf<T, Omitted>) {
    return of<typename T::value_type>();
  } else if constexpr (InstanceOf<T, std::optional>) {
    return nullable(of<typename T::value_type>());
  } else if constexpr (InstanceOf<T, std::variant>) {
    return any_of(static_cast<const T*>(nullptr));
  } else if constexpr (InstanceOf<T, Keyed>) {
    return typed("object", "additionalProperties", of<typename T::value_type::second_type>());
  } else if constexpr (InstanceOf<T, std::vector> || InstanceOf<T, Unrolled>) {
    return typed("array", "items", of<typename T::value_type>());
  } else {
    static_assert(std::convertible_to<T, double>);
    return typed("number");
  }
}

}  // namespace tlview::cli
