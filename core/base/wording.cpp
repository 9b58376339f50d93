#include "base/wording.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/text.h"

namespace tlview {
namespace {

constexpr size_t kMaxCodeBytes = 100;

std::string with_one_decimal(double value) {
  const int64_t tenths = std::llround(value * 10);
  return concat(tenths / 10, '.', tenths % 10);
}

}  // namespace

std::string format_count(uint64_t count) {
  std::string digits = std::to_string(count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string count_of(uint64_t count, std::string_view one, std::string_view many) {
  const std::string digits = format_count(count);
  if (count == 1) return concat(digits, ' ', one);
  return many.empty() ? concat(digits, ' ', one, 's') : concat(digits, ' ', many);
}

std::string times(uint64_t count) {
  if (count == 1) return "once";
  return count == 2 ? "twice" : count_of(count, "time");
}

std::string format_seconds(double seconds) {
  seconds = std::clamp(seconds, 0.0, 1e12);
  if (seconds < 0.00095) return concat(std::llround(seconds * 1e6), " µs");
  if (seconds < 0.9995) return concat(std::llround(seconds * 1e3), " ms");
  if (seconds < 59.95) return with_one_decimal(seconds) + " s";
  const int64_t whole = std::llround(seconds);
  if (whole < 3600) return concat(whole / 60, " min ", whole % 60, " s");
  return concat(whole / 3600, " h ", whole % 3600 / 60, " min");
}

std::string format_bytes(uint64_t bytes) {
  if (bytes < 1000) return concat(bytes, " B");
  constexpr std::array kUnits = {" kB", " MB", " GB", " TB"};
  double size = static_cast<double>(bytes) / 1000;
  size_t unit = 0;
  for (; size >= 999.95 && unit + 1 < kUnits.size(); ++unit) size /= 1000;
  return with_one_decimal(size) + kUnits[unit];
}

std::string list_of(const std::vector<std::string>& items, size_t limit) {
  if (items.size() < 2) return join(items, "");
  const std::span all(items);
  if (items.size() > limit) {
    return concat(join(all.first(limit), ", "), " and ", items.size() - limit, " more");
  }
  return concat(join(all.first(items.size() - 1), ", "), " and ", items.back());
}

std::string list_of_numbers(std::vector<uint32_t> numbers) {
  constexpr size_t kRunsNamed = 4;
  std::ranges::sort(numbers);
  std::vector<std::string> runs;
  for (size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    if (last == first + 1) runs.push_back(concat(numbers[first]));
    runs.push_back(last > first + 1 ? concat(numbers[first], " to ", numbers[last])
                                    : concat(numbers[last]));
  }
  return list_of(runs, kRunsNamed);
}

std::string sentence(std::string_view text) {
  const bool is_closed = text.ends_with("…") || text.find_last_of(".!?") + 1 == text.size();
  consume_suffix(text, ":");
  return concat(text, is_closed ? "" : ".");
}

std::string code(std::string_view text) {
  std::string span = shorten(trim(text), kMaxCodeBytes);
  std::ranges::replace(span, '`', '\'');
  std::ranges::replace(span, '\n', ' ');
  return concat('`', span.empty() ? " " : span, '`');
}

}  // namespace tlview
