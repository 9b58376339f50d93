#include "messages/guard_text.h"

#include <algorithm>

#include "base/text.h"
#include "messages/traceback.h"

namespace tlview {
namespace {

constexpr std::string_view kCommentMark = "  # ";

// The source line may hold a comment of its own. A range has a place for each bound, and the last
// is the one that the user's code set.
Frame place_in_remarks(std::string_view remarks) {
  Frame place;
  size_t code_start = 0;
  for (size_t start = 0; start < remarks.size();) {
    const size_t end = std::min(remarks.find(kCommentMark, start), remarks.size());
    const std::string_view piece = remarks.substr(start, end - start);
    Frame found = parse_place(piece);
    if (!found.function.empty() && !found.file.starts_with('(')) {
      if (start > code_start) found.code = trim(remarks.substr(code_start, start - code_start - 2));
      if (!found.file.starts_with("_dynamo/")) place = found;
      code_start = end - after(piece, ") and ").size();
    }
    start = end + kCommentMark.size();
  }
  return place;
}

}  // namespace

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

GuardText GuardText::parse(std::string_view text) {
  const std::string_view line = take_line(text);
  const size_t end =
      std::min({find_outermost(line, kCommentMark), find_outermost(line, "(HINT:"), line.size()});
  GuardText guard;
  guard.check = trim(line.substr(0, end));
  guard.remarks = line.substr(end);
  consume(guard.remarks, kCommentMark);
  guard.place = most_telling_frame(parse_traceback(text));
  if (!guard.place) guard.place = place_in_remarks(guard.remarks);
  return guard;
}

}  // namespace tlview
