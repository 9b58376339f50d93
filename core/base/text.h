#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tlview {

constexpr size_t kNotFound = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 'a' - 'A') : c;
}
constexpr char hex_digit(unsigned nibble) {
  return std::string_view("0123456789abcdef")[nibble & 0xFU];
}
constexpr bool is_word_char(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

// Python takes letters of any script in a name.
constexpr bool is_name_char(char c) {
  return is_word_char(c) || static_cast<unsigned char>(c) >= 0x80U;
}

// Whether a byte of UTF-8 is not the first of its character.
constexpr bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0U) == 0x80U; }

// As string_view's find, rfind and find_first_of, which call the C library at every byte that may
// match.
size_t find_text(std::string_view text, std::string_view part);
size_t find_last(std::string_view text, std::string_view part);
size_t find_any(std::string_view text, std::string_view characters, size_t from = 0);

inline bool contains(std::string_view text, std::string_view part) {
  return find_text(text, part) != kNotFound;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts);

inline bool is_lower_case_hex(std::string_view text) {
  return text.find_first_not_of("0123456789abcdef") == kNotFound;
}

// Whether `text` begins like `shape`, in which 0 stands for any digit.
inline bool has_shape(std::string_view text, std::string_view shape) {
  if (text.size() < shape.size()) return false;
  for (size_t i = 0; i < shape.size(); ++i) {
    if (shape[i] == '0' ? !is_digit(text[i]) : text[i] != shape[i]) return false;
  }
  return true;
}

// As string_view's own, but sure to become a few comparisons when `prefix` is a literal.
[[gnu::always_inline]] inline bool begins(std::string_view text, std::string_view prefix) {
  return text.size() >= prefix.size() &&
         (prefix.empty() || std::memcmp(text.data(), prefix.data(), prefix.size()) == 0);
}

// Removes `prefix` from `text` if it is there.
[[gnu::always_inline]] inline bool consume(std::string_view& text, std::string_view prefix) {
  if (!begins(text, prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

inline bool consume_suffix(std::string_view& text, std::string_view suffix) {
  if (!text.ends_with(suffix)) return false;
  text.remove_suffix(suffix.size());
  return true;
}

// Takes the digits that `text` begins with, if there are some and too few to overflow. That is
// nearly always, and from_chars costs several times as much.
template <std::integral T>
inline bool read_digits(std::string_view& text, T& value) {
  constexpr auto kSafeDigits = static_cast<size_t>(std::numeric_limits<T>::digits10);
  const size_t most = std::min(text.size(), kSafeDigits);
  T sum = 0;
  size_t size = 0;
  for (; size < most && is_digit(text[size]); ++size)
    sum = static_cast<T>(sum * 10 + static_cast<T>(text[size] - '0'));
  if (size == 0 || size == kSafeDigits) return false;
  text.remove_prefix(size);
  value = sum;
  return true;
}

// Removes and returns the integer that `text` begins with.
template <std::integral T>
std::optional<T> consume_integer(std::string_view& text) {
  T value{};
  if (read_digits(text, value)) return value;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(static_cast<size_t>(end - text.data()));
  return value;
}

// The integer that is the whole of `text`.
template <std::integral T>
std::optional<T> parse_integer(std::string_view text) {
  const std::optional<T> value = consume_integer<T>(text);
  return text.empty() ? value : std::nullopt;
}

// The finite number that `text` begins with.
std::optional<double> parse_number(std::string_view text);

// Removes the first line from `text` and returns it without its newline.
std::string_view take_line(std::string_view& text);

uint32_t count_newlines(std::string_view text);

std::string_view trim(std::string_view text);
std::string_view first_line(std::string_view text);

// Without the mark, `before` is all of the text and `after` none of it.
std::string_view before(std::string_view text, std::string_view mark);
std::string_view after(std::string_view text, std::string_view mark);
// Without the mark, both are all of the text.
std::string_view before_last(std::string_view text, std::string_view mark);
std::string_view after_last(std::string_view text, std::string_view mark);

std::vector<std::string_view> split(std::string_view text, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// A star in `pattern` stands for any text.
bool matches(std::string_view pattern, std::string_view text);
std::string lower_case(std::string_view text);
std::string without_digits(std::string text);
// Without the escape sequences that set a terminal's colours or move its cursor.
std::string without_colours(std::string_view text);

// At most `limit` bytes, cut between characters, with an ellipsis where something was left off.
std::string shorten(std::string_view text, size_t limit);

// Joins strings, characters and integers.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::string result;
  const auto append = [&result]<typename Part>(const Part& part) {
    if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
      result += std::to_string(part);
    } else {
      result += part;
    }
  };
  (append(parts), ...);
  return result;
}

// What `write` makes of each item.
template <typename Range, typename Write>
std::vector<std::string> write_each(const Range& items, Write write) {
  std::vector<std::string> texts;
  texts.reserve(std::size(items));
  for (const auto& item : items) texts.emplace_back(write(item));
  return texts;
}

template <typename Range>
std::string join(const Range& parts, std::string_view separator) {
  std::string result;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) result += separator;
    result += concat(part);
    first = false;
  }
  return result;
}

}  // namespace tlview
