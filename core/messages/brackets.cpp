#include "messages/brackets.h"

#include "base/text.h"

namespace tlview {

size_t find_outermost(std::string_view expression, std::string_view token) {
  char quote = 0;
  int depth = 0;
  for (size_t i = 0; i < expression.size(); ++i) {
    const char c = expression[i];
    if (quote != 0) {
      if (c == '\\') ++i;
      if (c == quote) quote = 0;
    } else if (depth == 0 && c == token.front() && expression.substr(i).starts_with(token)) {
      return i;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (c == ')' || c == ']' || c == '}') {
      --depth;
    }
  }
  return kNotFound;
}

std::vector<std::string_view> split_outermost(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  while (!trim(text).empty()) {
    const size_t end = find_outermost(text, separator);
    parts.push_back(trim(text.substr(0, end)));
    text.remove_prefix(end == kNotFound ? text.size() : end + separator.size());
  }
  return parts;
}

std::vector<std::string_view> call_arguments(std::string_view text, std::string_view function) {
  if (!consume(text, function) || !consume(text, "(")) return {};
  return split_outermost(text.substr(0, find_outermost(text, ")")), ",");
}

}  // namespace tlview
