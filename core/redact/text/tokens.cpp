#include "redact/text/tokens.h"

#include <algorithm>

#include "redact/text/vocabulary.h"

namespace tlview::redact {
namespace {

// No literal or path that matters is longer, and a line may be megabytes of quotes or slashes.
constexpr size_t kMaxTokenBytes = 4096;

bool is_path_char(char c) {
  return is_name_char(c) || c == '.' || c == '-' || c == '+' || c == '@' || c == '~' || c == '#' ||
         c == '%';
}

}  // namespace

std::optional<std::string_view> quoted_text(std::string_view text) {
  if (!text.starts_with('\'') && !text.starts_with('"')) return std::nullopt;
  for (size_t i = 1; i < std::min(text.size(), kMaxTokenBytes); ++i) {
    if (text[i] == text.front()) return text.substr(1, i - 1);
    if (text[i] == '\\') ++i;
  }
  return std::nullopt;
}

size_t fraction_length(std::string_view text) {
  const auto digits_from = [&](size_t at) {
    return std::min(text.find_first_not_of("0123456789", at), text.size());
  };
  const size_t whole = digits_from(0);
  size_t end = whole;
  if (whole != 0 && text.substr(whole).starts_with('.') && digits_from(whole + 1) > whole + 1)
    end = digits_from(whole + 1);
  if (end != whole && text.substr(end).starts_with('.') && digits_from(end + 1) > end + 1) return 0;
  const std::string_view rest = text.substr(end);
  if (whole != 0 && (rest.starts_with("e-") || rest.starts_with("e+")) &&
      digits_from(end + 2) > end + 2) {
    end = digits_from(end + 2);
  }
  return end == whole ? 0 : end;
}

size_t path_length(std::string_view line, size_t at) {
  if (at != 0 && (is_path_char(line[at - 1]) || line[at - 1] == '/') &&
      !(is_at_boundary(line, at) && is_name_char(line[at - 1])))
    return 0;
  const std::string_view text = line.substr(at, kMaxTokenBytes);
  const bool has_drive = text.size() > 3 && is_word_char(text[0]) && text[1] == ':' &&
                         (text[2] == '\\' || text[2] == '/') && text[3] != '/';
  size_t end = has_drive ? 2 : 0;
  size_t separators = 0;
  for (; end < text.size(); ++end) {
    const bool is_separator = text[end] == '/' || (has_drive && text[end] == '\\');
    if (!is_separator && !is_path_char(text[end])) break;
    if (is_separator) ++separators;
  }
  if (separators == 0) return 0;
  while (text[end - 1] == '.') --end;
  const std::string_view path = text.substr(0, end);
  if (has_drive || begins_with_any(path, {"~/", "./", "../"})) return end;
  if (path.starts_with('/')) {
    const bool divides =
        at != 0 && (line[at - 1] == ')' || line[at - 1] == ']' || line[at - 1] == '*');
    return !divides && path.size() > 1 && is_name_char(path[1]) &&
                   (separators > 1 || !is_digit(path[1]))
               ? end
               : 0;
  }
  return is_listed(" py pyi pyc ipynb so h cpp cu json pt pth txt yaml ", after_last(path, "."))
             ? end
             : 0;
}

void AddressFinder::seek(size_t from) {
  word_ = slash_ = find_any(line_, "/\\", from);
  if (slash_ == kNotFound) return;
  while (word_ > from && (is_path_char(line_[word_ - 1]) || line_[word_ - 1] == ':')) --word_;
}

Url Url::parse(std::string_view text) {
  text = text.substr(0, std::min(find_any(text, " \"'`<>()\\"), kMaxTokenBytes));
  Url url;
  url.query = before(after(text, "?"), "#");
  text = before(text, "?");
  std::string_view authority = before(text, "/");
  url.path = text.substr(authority.size());
  if (contains(authority, "@")) {
    url.user = before(before_last(authority, "@"), ":");
    url.password = after(before_last(authority, "@"), ":");
    authority = after_last(authority, "@");
  }
  url.host = authority.starts_with('[') ? before(authority.substr(1), "]") : before(authority, ":");
  while (url.host.ends_with('.') || url.host.ends_with(',')) url.host.remove_suffix(1);
  return url;
}

}  // namespace tlview::redact
