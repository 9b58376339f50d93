#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Forgiving access to parsed JSON. Fields come, go and change type between PyTorch releases, so a
// value that is absent or of another type reads as empty. It also keeps simdjson's large header in
// one translation unit.
namespace tlview {

// Valid while its document is.
class JsonValue {
 public:
  JsonValue() = default;

  // False for null and for an absent value.
  explicit operator bool() const { return present_; }
  bool is_array() const;
  bool is_object() const;
  bool is_string() const;

  JsonValue operator[](std::string_view key) const;
  std::vector<JsonValue> items() const;
  std::vector<std::pair<std::string_view, JsonValue>> members() const;

  std::string_view string() const;
  std::optional<int64_t> integer() const;
  std::optional<double> number() const;
  bool is_true() const;
  // A string's text, or any other value as compact JSON.
  std::string text() const;

 private:
  friend struct JsonElement;

  std::array<uintptr_t, 2> element_{};
  bool present_ = false;
};

class JsonDocument {
 public:
  // NaN and Infinity read as null; broken UTF-8 and lone surrogates as question marks.
  explicit JsonDocument(std::string_view json);
  JsonDocument(JsonDocument&&) noexcept;
  JsonDocument& operator=(JsonDocument&&) noexcept;
  ~JsonDocument();

  // Absent if the text was not JSON.
  JsonValue root() const& { return root_; }
  JsonValue root() && = delete;

 private:
  struct Storage;

  std::unique_ptr<Storage> storage_;
  JsonValue root_;
};

}  // namespace tlview
