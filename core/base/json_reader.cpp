#include "base/json_reader.h"

#include <simdjson.h>

#include <bit>

#include "base/text.h"

namespace tlview {

// Converts between simdjson's handle and the opaque copy of it in JsonValue.
struct JsonElement {
  static JsonValue wrap(simdjson::dom::element element) {
    JsonValue value;
    value.element_ = std::bit_cast<decltype(value.element_)>(element);
    value.present_ = !element.is_null();
    return value;
  }

  static simdjson::dom::element unwrap(const JsonValue& value) {
    return std::bit_cast<simdjson::dom::element>(value.element_);
  }
};

namespace {

template <typename T>
std::optional<T> read_as(const JsonValue& value) {
  T result{};
  if (!value || JsonElement::unwrap(value).get(result) != simdjson::SUCCESS) return std::nullopt;
  return result;
}

bool starts_with_surrogate(std::string_view text, std::string_view second_digits) {
  return text.size() >= 6 && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         second_digits.find(text[3]) != kNotFound;
}

// Moves one character or escape of a string, or a stand-in for one that simdjson refuses.
void mend_string_piece(std::string_view& rest, bool ascii_only, std::string& mended) {
  constexpr std::string_view kHigh = "89abAB";
  constexpr std::string_view kLow = "cdefCDEF";
  size_t size = rest.front() == '\\' ? 2 : 1;
  bool keep = !ascii_only || static_cast<unsigned char>(rest.front()) < 0x80;
  if (starts_with_surrogate(rest, kHigh) || starts_with_surrogate(rest, kLow)) {
    keep = starts_with_surrogate(rest, kHigh) && starts_with_surrogate(rest.substr(6), kLow);
    size = keep ? 12 : 6;
  }
  mended += keep ? rest.substr(0, size) : "?";
  rest.remove_prefix(std::min(size, rest.size()));
}

// Moves one number, quoted if it is an integer too long for 64 bits.
void mend_number(std::string_view& rest, std::string& mended) {
  const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789+-.eE"));
  const bool fits = number.find_first_of(".eE") != kNotFound || parse_integer<int64_t>(number) ||
                    parse_integer<uint64_t>(number);
  mended += fits ? std::string(number) : concat('"', number, '"');
  rest.remove_prefix(number.size());
}

// Rewrites what Python's encoder allows and the JSON standard does not.
std::string mend(std::string_view rest) {
  const bool ascii_only = !simdjson::validate_utf8(rest.data(), rest.size());
  std::string mended;
  bool in_string = false;
  while (!rest.empty()) {
    if (in_string && rest.front() != '"') {
      mend_string_piece(rest, ascii_only, mended);
    } else if (consume(rest, "NaN") || consume(rest, "Infinity") || consume(rest, "-Infinity")) {
      mended += "null";
    } else if (is_digit(rest.front()) || rest.front() == '-') {
      mend_number(rest, mended);
    } else {
      if (rest.front() == '"') in_string = !in_string;
      mended += rest.front();
      rest.remove_prefix(1);
    }
  }
  return mended;
}

}  // namespace

struct JsonDocument::Storage {
  simdjson::dom::parser parser;
};

JsonDocument::JsonDocument(std::string_view json) : storage_(std::make_unique<Storage>()) {
  const auto parse = [this](std::string_view text) {
    simdjson::dom::element element;
    if (storage_->parser.parse(text.data(), text.size()).get(element) != simdjson::SUCCESS) {
      return false;
    }
    root_ = JsonElement::wrap(element);
    return true;
  };
  if (!json.empty() && !parse(json)) parse(mend(json));
}

JsonDocument::JsonDocument(JsonDocument&&) noexcept = default;
JsonDocument& JsonDocument::operator=(JsonDocument&&) noexcept = default;
JsonDocument::~JsonDocument() = default;

bool JsonValue::is_array() const { return read_as<simdjson::dom::array>(*this).has_value(); }
bool JsonValue::is_object() const { return read_as<simdjson::dom::object>(*this).has_value(); }
bool JsonValue::is_string() const { return read_as<std::string_view>(*this).has_value(); }

JsonValue JsonValue::operator[](std::string_view key) const {
  const auto object = read_as<simdjson::dom::object>(*this);
  simdjson::dom::element member;
  if (!object || object->at_key(key).get(member) != simdjson::SUCCESS) return {};
  return JsonElement::wrap(member);
}

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> items;
  if (const auto array = read_as<simdjson::dom::array>(*this)) {
    for (const simdjson::dom::element item : *array) items.push_back(JsonElement::wrap(item));
  }
  return items;
}

std::vector<std::pair<std::string_view, JsonValue>> JsonValue::members() const {
  std::vector<std::pair<std::string_view, JsonValue>> members;
  if (const auto object = read_as<simdjson::dom::object>(*this)) {
    for (const auto field : *object)
      members.emplace_back(field.key, JsonElement::wrap(field.value));
  }
  return members;
}

std::string_view JsonValue::string() const { return read_as<std::string_view>(*this).value_or(""); }
std::optional<int64_t> JsonValue::integer() const { return read_as<int64_t>(*this); }
std::optional<double> JsonValue::number() const { return read_as<double>(*this); }
bool JsonValue::is_true() const { return read_as<bool>(*this).value_or(false); }

std::string JsonValue::text() const {
  if (!present_) return {};
  return is_string() ? std::string(string()) : simdjson::minify(JsonElement::unwrap(*this));
}

}  // namespace tlview
