#include <algorithm>
#include <array>

#include "base/text.h"
#include "tlparse/pages/html.h"

namespace tlview::tlparse::html {
namespace {

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"False", "None",   "True", "and", "as",     "assert", "class",  "def",
     "del",   "elif",   "else", "for", "from",   "if",     "import", "in",
     "is",    "lambda", "not",  "or",  "return", "while",  "with"});

struct Token {
  std::string_view kind;  // empty for what has no colour
  size_t size = 1;
};

// A triple quote opens no string: what Inductor puts in one is the code of a kernel.
Token first_token(std::string_view line) {
  const char first = line.front();
  if (first == '#') return {"comment", line.size()};
  if (line.starts_with("'''") || line.starts_with(R"(""")")) return {"", 3};
  if (first == '"' || first == '\'') {
    size_t end = 1;
    while (end < line.size() && line[end] != first) end += line[end] == '\\' ? 2 : 1;
    return {"string", std::min(end + 1, line.size())};
  }
  const bool is_word = is_word_char(first);
  const auto size = static_cast<size_t>(
      std::ranges::find_if(
          line,
          [&](char c) { return is_word_char(c) != is_word || c == '#' || c == '"' || c == '\''; }) -
      line.begin());
  if (is_digit(first)) return {"number", size};
  return {std::ranges::binary_search(kKeywords, line.substr(0, size)) ? "keyword" : "", size};
}

}  // namespace

std::string listing(std::string_view code,
                    const std::function<std::string(uint32_t)>& line_attributes) {
  std::string lines;
  for (uint32_t number = 1; !code.empty(); ++number) {
    lines += concat("<span", line_attributes(number), '>');
    for (std::string_view line = take_line(code); !line.empty();) {
      const auto [kind, size] = first_token(line);
      const std::string token = escaped(line.substr(0, size));
      lines += kind.empty() ? token : concat("<span class=\"", kind, "\">", token, "</span>");
      line.remove_prefix(size);
    }
    lines += "\n</span>";
  }
  return tag(R"(pre class="listing" tabindex="0")", lines);
}

}  // namespace tlview::tlparse::html
