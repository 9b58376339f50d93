#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/fields.h"
#include "base/json.h"

namespace tlview {

// Writes the types of fields.h as the text that to_text(Json) would give, without building a tree.
class JsonWriter {
 public:
  // With a negative `indent`, the text is one line.
  // With `spill`, long text goes there as it is written, and `take` gives only the rest.
  using Spill = std::function<void(std::string_view)>;
  explicit JsonWriter(int indent = -1, Spill spill = {})
      : indent_(indent), spill_(std::move(spill)) {}

  template <typename T>
  void write(const T& value);

  // One object that has the fields of them all.
  template <HasFields... Parts>
  void write_object(const Parts&... parts) {
    open('{');
    (write_fields(parts), ...);
    close('}');
  }

  // Writes a member of the object that is open.
  template <typename T>
  [[gnu::noinline]] void operator()(const char* key, const T& value) {
    if constexpr (InstanceOf<T, Omitted>) {
      if (value) (*this)(key, *value);
    } else {
      begin_member(key);
      write(value);
    }
  }

  std::string take() { return std::move(text_); }

 private:
  template <HasFields T>
  void write_fields(const T& object) {
    for_each_field(object, *this);
  }

  void open(char bracket);
  void close(char bracket);
  void begin_item();
  void begin_member(const char* key);
  void begin_member(std::string_view key);
  void break_line();
  void write_string(std::string_view text);
  void write_tree(const Json& json);

  std::string text_;
  int indent_;
  Spill spill_;
  int depth_ = 0;
  bool is_empty_ = true;  // the array or object that is being written
};

template <typename T>
void JsonWriter::write(const T& value) {
  if constexpr (HasFields<T>) {
    write_object(value);
  } else if constexpr (std::same_as<T, Json>) {
    write_tree(value);
  } else if constexpr (std::same_as<T, TextOrNull>) {
    value.empty() ? void(text_ += "null") : write_string(value);
  } else if constexpr (std::convertible_to<T, std::string_view>) {
    write_string(value);
  } else if constexpr (NamedEnum<T>) {
    write_string(name_of(value));
  } else if constexpr (std::same_as<T, bool>) {
    text_ += value ? "true" : "false";
  } else if constexpr (std::integral<T>) {
    text_ += std::to_string(value);
  } else if constexpr (InstanceOf<T, std::optional>) {
    value ? write(*value) : void(text_ += "null");
  } else if constexpr (InstanceOf<T, std::variant>) {
    std::visit([this](const auto& held) { this->write(held); }, value);
  } else if constexpr (InstanceOf<T, Keyed>) {
    open('{');
    for (const auto& [key, item] : value) {
      begin_member(std::string_view(key));
      write(item);
    }
    close('}');
  } else if constexpr (InstanceOf<T, std::vector>) {
    open('[');
    for (const auto& item : value) {
      begin_item();
      write(item);
    }
    close(']');
  } else if constexpr (InstanceOf<T, Unrolled>) {
    open('[');
    for (size_t index = 0; index < value.size; ++index) {
      begin_item();
      write(value.item(index));
    }
    close(']');
  } else {
    write_tree(static_cast<double>(value));
  }
}

template <typename T>
std::string write_json(const T& value, int indent = -1) {
  JsonWriter writer(indent);
  writer.write(value);
  return writer.take();
}

}  // namespace tlview
