#include "base/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdlib>

#include "base/simd.h"

namespace tlview {
namespace {

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

size_t find_byte(std::string_view text, char wanted) {
  const auto hits_at = [&](size_t at) {
    return simd::load(&text[at]) == static_cast<signed char>(wanted);
  };
  size_t at = 0;
  while (at + 4 * simd::kWidth <= text.size() && !simd::any_of_four(at, hits_at))
    at += 4 * simd::kWidth;
  for (; at + simd::kWidth <= text.size(); at += simd::kWidth) {
    const uint32_t hits = simd::bits(hits_at(at));
    if (hits != 0) return at + std::countr_zero(hits);
  }
  while (at < text.size() && text[at] != wanted) ++at;
  return at < text.size() ? at : kNotFound;
}

// Digits, perhaps with up to three decimals, where plain arithmetic rounds as strtod would.
std::optional<double> parse_plain_number(std::string_view text) {
  constexpr uint64_t kLargestExact = uint64_t{1} << 53U;
  constexpr std::array<uint64_t, 4> kScales = {1, 10, 100, 1000};
  const std::optional<uint64_t> whole = consume_integer<uint64_t>(text);
  if (!whole || *whole >= kLargestExact) return std::nullopt;
  const size_t with_decimals = consume(text, ".") ? text.size() : 0;
  const uint64_t decimals = with_decimals != 0 ? consume_integer<uint64_t>(text).value_or(0) : 0;
  const size_t places = with_decimals != 0 ? with_decimals - text.size() : 0;
  if (places >= kScales.size() || (!text.empty() && is_word_char(text.front())))
    return std::nullopt;
  const uint64_t scaled = *whole * kScales[places] + decimals;
  const auto scale = static_cast<double>(kScales[places]);
  // Beside so large a whole, the fraction's own rounding is too fine to matter.
  return scaled < kLargestExact
             ? static_cast<double>(scaled) / scale
             : static_cast<double>(*whole) + static_cast<double>(decimals) / scale;
}

}  // namespace

// Only where both the first and the last byte are right is the rest compared.
size_t find_text(std::string_view text, std::string_view part) {
  if (part.empty()) return 0;
  if (part.size() > text.size()) return kNotFound;
  if (part.size() == 1) return find_byte(text, part.front());
  const size_t last = part.size() - 1;
  const size_t starts = text.size() - last;
  const auto first_byte = static_cast<signed char>(part.front());
  const auto last_byte = static_cast<signed char>(part.back());
  const auto hits_at = [&](size_t at) {
    return (simd::load(&text[at]) == first_byte) & (simd::load(&text[at + last]) == last_byte);
  };
  size_t at = 0;
  for (; at + simd::kWidth <= starts; at += simd::kWidth) {
    while (at + 5 * simd::kWidth <= starts && !simd::any_of_four(at, hits_at))
      at += 4 * simd::kWidth;
    uint32_t hits = simd::bits(hits_at(at));
    for (; hits != 0; hits &= hits - 1) {
      const size_t start = at + std::countr_zero(hits);
      if (last < 2 || std::memcmp(&text[start], part.data(), last) == 0) return start;
    }
  }
  for (; at < starts; ++at) {
    if (text[at] == part.front() && text[at + last] == part.back() &&
        (last < 2 || std::memcmp(&text[at], part.data(), last) == 0))
      return at;
  }
  return kNotFound;
}

size_t find_last(std::string_view text, std::string_view part) {
  if (part.empty() || part.size() > text.size()) return text.rfind(part);
  size_t end = text.size() - part.size() + 1;  // of the places at which it could begin
  while (end > 0) {
    if (end >= simd::kWidth && simd::bits(simd::load(&text[end - simd::kWidth]) ==
                                          static_cast<signed char>(part.front())) == 0) {
      end -= simd::kWidth;
      continue;
    }
    for (const size_t stop = end - std::min(end, simd::kWidth); end > stop;) {
      --end;
      if (text[end] == part.front() && begins(text.substr(end), part)) return end;
    }
  }
  return kNotFound;
}

size_t find_any(std::string_view text, std::string_view characters, size_t from) {
  for (; from < text.size() && text.size() - from >= simd::kWidth; from += simd::kWidth) {
    simd::Bytes hits{};
    for (const char c : characters) hits |= simd::load(&text[from]) == static_cast<signed char>(c);
    if (simd::bits(hits) != 0) return from + std::countr_zero(simd::bits(hits));
  }
  for (; from < text.size(); ++from) {
    for (const char c : characters) {
      if (text[from] == c) return from;
    }
  }
  return kNotFound;
}

std::optional<double> parse_number(std::string_view text) {
  while (consume(text, " ")) continue;
  if (text.empty() || text.starts_with("null")) return std::nullopt;
  if (const std::optional<double> plain = parse_plain_number(text)) return plain;
  // Not every standard library has from_chars for doubles, and strtod needs a terminator.
  std::array<char, 48> terminated{};
  text.copy(terminated.data(), terminated.size() - 1);
  char* end = nullptr;
  const double value = std::strtod(terminated.data(), &end);
  if (end == terminated.data() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string_view take_line(std::string_view& text) {
  const size_t end = find_text(text, "\n");
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end == kNotFound ? text.size() : end + 1);
  return line;
}

uint32_t count_newlines(std::string_view text) {
  constexpr size_t kMostInLane = 255;
  uint32_t count = 0;
  while (text.size() >= simd::kWidth) {
    simd::Bytes newlines{};
    for (size_t left = std::min(text.size() / simd::kWidth, kMostInLane); left != 0; --left) {
      newlines = simd::subtract_wrapping(newlines, simd::load(text.data()) == '\n');
      text.remove_prefix(simd::kWidth);
    }
    count += simd::sum(newlines);
  }
  return count + static_cast<uint32_t>(std::ranges::count(text, '\n'));
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view first_line(std::string_view text) { return trim(before(trim(text), "\n")); }

std::string_view before(std::string_view text, std::string_view mark) {
  return text.substr(0, find_text(text, mark));
}

std::string_view after(std::string_view text, std::string_view mark) {
  const size_t at = find_text(text, mark);
  return at == kNotFound ? std::string_view() : text.substr(at + mark.size());
}

std::string_view before_last(std::string_view text, std::string_view mark) {
  return text.substr(0, find_last(text, mark));
}

std::string_view after_last(std::string_view text, std::string_view mark) {
  const size_t at = find_last(text, mark);
  return at == kNotFound ? text : text.substr(at + mark.size());
}

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (size_t at = 0; (at = find_text(text, separator)) != kNotFound;) {
    parts.push_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.push_back(text);
  return parts;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (size_t at = 0; (at = find_text(text, from)) != kNotFound;) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

bool matches(std::string_view pattern, std::string_view text) {
  // Most fail on their first letter.
  size_t star = 0;
  for (; star < pattern.size() && pattern[star] != '*'; ++star) {
    if (star == text.size() || text[star] != pattern[star]) return false;
  }
  if (star == pattern.size()) return star == text.size();
  pattern.remove_prefix(star + 1);
  text.remove_prefix(star);
  for (; (star = find_byte(pattern, '*')) != kNotFound; pattern.remove_prefix(star + 1)) {
    const size_t at = find_text(text, pattern.substr(0, star));
    if (at == kNotFound) return false;
    text.remove_prefix(at + star);
  }
  return text.ends_with(pattern);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

std::string without_digits(std::string text) {
  std::erase_if(text, is_digit);
  return text;
}

std::string without_colours(std::string_view text) {
  constexpr std::string_view kOpening = "\x1B[";
  std::string plain;
  for (size_t at = text.find(kOpening); at != kNotFound; at = text.find(kOpening)) {
    plain += text.substr(0, at);
    const size_t last = text.find_first_not_of("0123456789;:?", at + kOpening.size());
    text.remove_prefix(last == kNotFound ? text.size() : last + 1);
  }
  return plain.append(text);
}

std::string shorten(std::string_view text, size_t limit) {
  if (text.size() <= limit) return std::string(text);
  while (limit > 0 && is_continuation(text[limit])) --limit;
  return concat(text.substr(0, limit), "…");
}

}  // namespace tlview
