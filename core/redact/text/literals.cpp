#include "redact/text/literals.h"

#include <algorithm>

#include "base/json_skim.h"
#include "redact/text/tokens.h"

namespace tlview::redact {
namespace {

uint16_t start_of(std::string_view text) {
  return static_cast<uint16_t>(static_cast<unsigned char>(to_lower(text[0])) << 8U |
                               static_cast<unsigned char>(to_lower(text[1])));
}

std::string escaped(std::string_view text, std::string_view quote) {
  return replace_all(replace_all(text, "\\", "\\\\"), quote, concat('\\', quote));
}

std::string unescaped(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\\' && i + 1 < text.size() && contains("\\'\"", text.substr(i + 1, 1))) ++i;
    plain += text[i];
  }
  return plain;
}

// An underscore ends a word too: Dynamo joins names and keys with them.
bool is_letter_or_digit(char c) { return is_name_char(c) && c != '_'; }

bool starts_word(std::string_view line, size_t at) {
  return is_at_boundary(line, at) || line[at - 1] == '_' || !is_name_char(line[at]);
}

}  // namespace

void Literals::add(Kind kind, std::string_view original, bool even_inside_words) {
  const std::string plain = unescaped(original);
  std::vector<std::string> spellings = {std::string(original), plain};
  for (const std::string_view quote : {"'", "\""}) {
    spellings.push_back(escaped(plain, quote));
    spellings.push_back(escaped(spellings.back(), quote));
  }
  std::string json = encode_string(plain);
  spellings.push_back(json.substr(1, json.size() - 2));
  for (const std::string& spelling : spellings) {
    if (spelling.size() >= 2)
      add_spelling({kind, std::string(original), lower_case(spelling), even_inside_words});
  }
}

void Literals::add_spelling(Match match) {
  starts_.set(start_of(match.spelling));
  has_any_inside_words_ = has_any_inside_words_ || match.even_inside_words;
  std::vector<Match>& matches = by_start_[start_of(match.spelling)];
  const auto order = [](const Match& each) {
    return std::pair(SIZE_MAX - each.spelling.size(), std::string_view(each.spelling));
  };
  const auto place = std::ranges::lower_bound(matches, order(match), {}, order);
  if (place == matches.end() || place->spelling != match.spelling) {
    matches.insert(place, std::move(match));
  } else if (match.kind < place->kind) {
    *place = std::move(match);
  }
}

size_t Literals::next_start(std::string_view line, size_t at) const {
  if (by_start_.empty()) return line.size();
  for (; at + 1 < line.size(); ++at) {
    if (!starts_[start_of({&line[at], 2})]) continue;
    if (has_any_inside_words_ || starts_word(line, at)) return at;
  }
  return line.size();
}

const Literals::Match* Literals::match(std::string_view line, size_t at) const {
  const std::string_view rest = line.substr(at);
  if (rest.size() < 2 || !starts_[start_of(rest)]) return nullptr;
  const bool is_at_start = starts_word(line, at);
  for (const Match& each : by_start_.find(start_of(rest))->second) {
    const size_t size = each.spelling.size();
    if (size > rest.size() || !(is_at_start || each.even_inside_words) ||
        !std::ranges::equal(each.spelling, rest.substr(0, size), {}, {}, to_lower)) {
      continue;
    }
    const bool ends_word =
        size == rest.size() || !is_letter_or_digit(rest[size]) || !is_name_char(rest[size - 1]);
    if (ends_word || each.even_inside_words) return &each;
  }
  return nullptr;
}

}  // namespace tlview::redact
