#include "messages/symbol.h"

#include <algorithm>

#include "base/text.h"

namespace tlview {
namespace {

// Their brackets do not pair up, or are the name.
std::string_view take_operator(std::string_view& text) {
  const std::string_view start = text;
  if (!consume(text, "operator")) return {};
  if (!consume(text, "()") && !consume(text, "[]")) {
    text.remove_prefix(std::min({text.find_first_not_of("<>=!+-*/&|%^~"), size_t{3}, text.size()}));
  }
  return start.substr(0, start.size() - text.size());
}

}  // namespace

std::string short_symbol(std::string_view symbol) {
  std::string name;
  int depth = 0;
  for (std::string_view rest = symbol; !rest.empty();) {
    if (consume(rest, "(anonymous namespace)::")) continue;
    if (const std::string_view spelled = take_operator(rest); !spelled.empty()) {
      if (depth == 0) name += spelled;
      continue;
    }
    if (depth == 0 && begins(rest, "{lambda")) name += "{lambda}";
    const char c = rest.front();
    rest.remove_prefix(1);
    if (c == '<' || c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (c == '>' || c == ')' || c == ']' || c == '}') {
      depth = std::max(depth - 1, 0);
    } else if (depth == 0) {
      name += c;
    }
  }
  // What is left is a return type, the name, and qualifiers such as const.
  name = replace_all(name, " const::", "::");
  std::string_view found;
  for (const std::string_view word : split(name, " ")) {
    const bool is_qualifier =
        word.empty() || word.starts_with("const") || word.starts_with('&') || word == "noexcept";
    if (!is_qualifier || word.starts_with("constant")) found = word;
  }
  return std::string(found.empty() ? symbol : before(found, "."));
}

}  // namespace tlview
