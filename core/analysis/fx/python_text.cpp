#include "analysis/fx/python_text.h"

#include <algorithm>

#include "base/text.h"

namespace tlview::fx {
namespace {

// The position after the character at `at`, or after the string that begins there.
size_t step(std::string_view text, size_t at) {
  const char quote = text[at++];
  if (quote != '"' && quote != '\'') return at;
  while (at < text.size() && text[at] != quote) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

int depth_change(char c) {
  if (c == '(' || c == '[' || c == '{') return 1;
  return c == ')' || c == ']' || c == '}' ? -1 : 0;
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word_char);
}

std::string_view without_comment(std::string_view line) {
  size_t at = 0;
  while (at < line.size() && line[at] != '#') at = step(line, at);
  return trim(line.substr(0, at));
}

int open_brackets(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); at = step(text, at)) depth += depth_change(text[at]);
  return depth;
}

std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view separator) {
  std::vector<std::string_view> parts;
  size_t start = 0;
  int depth = 0;
  for (size_t at = 0; at < text.size();) {
    if (depth == 0 && begins(text.substr(at), separator)) {
      parts.push_back(trim(text.substr(start, at - start)));
      start = at += separator.size();
    } else {
      depth += depth_change(text[at]);
      at = step(text, at);
    }
  }
  parts.push_back(trim(text.substr(start)));
  std::erase(parts, "");
  return parts;
}

std::vector<std::string_view> variables_in(std::string_view expression) {
  std::vector<std::string_view> variables;
  int depth = 0;
  for (size_t at = 0; at < expression.size();) {
    if (!is_word_char(expression[at])) {
      depth += depth_change(expression[at]);
      at = step(expression, at);
      continue;
    }
    const size_t start = at;
    while (at < expression.size() && is_word_char(expression[at])) ++at;
    const std::string_view rest = expression.substr(at);
    const bool is_attribute = start > 0 && expression[start - 1] == '.';
    const bool is_keyword = depth > 0 && (begins(rest, " = ") || begins(rest, "="));
    if (!is_attribute && !is_keyword) variables.push_back(expression.substr(start, at - start));
  }
  return variables;
}

}  // namespace tlview::fx
