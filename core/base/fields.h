#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

// Structs that list their own fields, so that one declaration serves the compiler, the JSON writer,
// the JSON reader and the schema:
//
//   struct Link {
//     TL_OBJECT(Link, "An address that the program logged.");
//     TL_FIELD(Text, name);
//     TL_FIELD(Text, url, "It may be of any scheme.");
//   };
//
// They stay aggregates. Fields are numbered in turn, so nest no such struct between them.

#define TL_OBJECT(Name, ...)                                       \
  using Self = Name;                                               \
  static constexpr std::string_view kTitle = #Name;                \
  static constexpr std::string_view kDescription = "" __VA_ARGS__; \
  static constexpr size_t kFirstField = __COUNTER__ + 1

#define TL_FIELD(Type, name, ...) TL_NAMED_FIELD(Type, name, #name, "" __VA_ARGS__)

// One that a reader does not insist on. It is then empty, false or zero.
#define TL_OPTIONAL(Type, name, ...) TL_NAMED_FIELD(Type, name, #name, "" __VA_ARGS__, true)

// The fields of another such struct, as if they were this one's own.
#define TL_INLINE(Type, name) TL_NAMED_FIELD(Type, name, "", "")

// For a key that is a word of C++. The description follows it.
// NOLINTBEGIN(bugprone-macro-parentheses): a type and a member's name cannot have any.
#define TL_NAMED_FIELD(Type, name, key, ...)              \
  static constexpr ::tlview::FieldOf<Self, Type> field(   \
      ::tlview::FieldNumber<__COUNTER__ - kFirstField>) { \
    return {&Self::name, key, __VA_ARGS__};               \
  }                                                       \
  Type name {}
// NOLINTEND(bugprone-macro-parentheses)

namespace tlview {

template <size_t Number>
struct FieldNumber {};

template <typename Owner, typename T>
struct FieldOf {
  using Type = T;
  T Owner::* member;
  std::string_view key;  // empty for an inline one
  std::string_view description;
  bool is_optional = false;
};

// A string that takes a copy of any other, so that an answer can outlast what it was made from.
struct Text : std::string {
  using std::string::string;
  Text(std::string text) : std::string(std::move(text)) {}
  Text(std::string_view text) : std::string(text) {}
};

// Null when it is empty.
struct TextOrNull : Text {
  using Text::Text;
  TextOrNull(Text text) : Text(std::move(text)) {}
};

// One of the strings in an array.
template <const auto& Names>
struct OneOf : Text {
  using Text::Text;
  static constexpr const auto& kNames = Names;
};

// To the microsecond.
struct Seconds {
  Seconds(double seconds = 0) : value(std::round(seconds * 1e6) / 1e6) {}
  operator double() const { return value; }

  double value;
};

// Left out of its object when it has no value, where a std::optional is null.
template <typename T>
struct Omitted : std::optional<T> {
  using std::optional<T>::optional;
  Omitted(std::optional<T> value) : std::optional<T>(std::move(value)) {}
};

using Texts = std::vector<std::string>;

// An object whose keys are data, in the order given.
template <typename T>
struct Keyed : std::vector<std::pair<Text, T>> {
  using std::vector<std::pair<Text, T>>::vector;
};

// A list whose items are made as they are asked for, since all of them might not fit in memory.
// Unlike the rest of an answer, it must not outlast the log.
template <typename T>
struct Unrolled {
  using value_type = T;
  size_t size = 0;
  std::function<T(size_t)> item;
};

template <typename T>
concept HasFields = requires { T::kFirstField; };

// An enum is written by name: define `names_of(Enum)` beside it, giving an array in its order.
template <typename T>
concept NamedEnum = std::is_enum_v<T> && requires(T value) { names_of(value); };

template <NamedEnum Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<size_t>(value)];
}

template <template <typename...> class Template, typename... Parts>
void take_instance(const Template<Parts...>&);

// It holds for what derives from one, too.
template <typename T, template <typename...> class Template>
concept InstanceOf = requires(const T& value) { take_instance<Template>(value); };

template <HasFields T, size_t Count = 0>
constexpr size_t count_fields() {
  if constexpr (requires { T::field(FieldNumber<Count>()); }) {
    return count_fields<T, Count + 1>();
  } else {
    return Count;
  }
}

template <typename T, typename Visit, size_t... Numbers>
void visit_declarations([[maybe_unused]] Visit& visit, std::index_sequence<Numbers...> /*all*/) {
  (visit(T::field(FieldNumber<Numbers>())), ...);
}

// Calls `visit` with the FieldOf each field.
template <HasFields T, typename Visit>
void for_each_declared_field(Visit&& visit) {
  visit_declarations<T>(visit, std::make_index_sequence<count_fields<T>()>());
}

// Calls `visit(key, value)` for each field, and for those of an inline one in its place. A
// visitor that takes a third argument learns whether the field is TL_OPTIONAL.
//
// There are a thousand fields, and the page downloads this code. So each is one inlined call, its
// key is a plain pointer, and its description is left behind while compiling.
template <HasFields T, typename Visit, size_t Number = 0>
[[gnu::always_inline]] inline void for_each_field([[maybe_unused]] T& object,
                                                  [[maybe_unused]] Visit&& visit) {
  if constexpr (requires { T::field(FieldNumber<Number>()); }) {
    constexpr const char* kKey = T::field(FieldNumber<Number>()).key.data();
    constexpr auto kMember = T::field(FieldNumber<Number>()).member;
    if constexpr (*kKey == '\0') {
      for_each_field(object.*kMember, visit);
    } else if constexpr (requires { visit(kKey, object.*kMember, true); }) {
      constexpr bool kIsOptional = T::field(FieldNumber<Number>()).is_optional;
      visit(kKey, object.*kMember, kIsOptional);
    } else {
      visit(kKey, object.*kMember);
    }
    for_each_field<T, Visit&, Number + 1>(object, visit);
  }
}

}  // namespace tlview
