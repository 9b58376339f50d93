#include "base/json_skim.h"

#include <bit>

#include "base/json_reader.h"
#include "base/simd.h"
#include "base/text.h"

namespace tlview {
namespace {

class Skimmer {
 public:
  explicit Skimmer(std::string_view json, std::vector<JsonMember>* inner = nullptr)
      : begin_(json.data()), at_(begin_), end_(begin_ + json.size()), inner_(inner) {}

  SkimOutcome run(char opening, std::vector<JsonMember>& members) {
    members.clear();
    using Kind = SkimOutcome::Kind;
    const bool valid =
        accept(opening) && (opening == '{' ? skip_object(1, &members) : skip_array(1, &members));
    skip_space();
    const auto position = static_cast<size_t>(at_ - begin_);
    if (too_deep_) return {Kind::kTooDeep, position};
    if (at_ != end_) return {Kind::kInvalid, position};
    return {valid ? Kind::kValid : Kind::kCutShort, position};
  }

  SkimOutcome run_on_start(std::vector<JsonMember>& members) {
    members.clear();
    using Kind = SkimOutcome::Kind;
    const bool valid = accept('{') ? skip_object(1, &members) : skip_value(1);
    const auto position = static_cast<size_t>(at_ - begin_);
    return {valid ? Kind::kValid : at_ == end_ ? Kind::kCutShort : Kind::kInvalid, position};
  }

 private:
  void skip_space() {
    while (at_ != end_ && (*at_ == ' ' || *at_ == '\t' || *at_ == '\r' || *at_ == '\n')) ++at_;
  }

  bool accept(char token) {
    if (at_ != end_ && *at_ != token) skip_space();
    if (at_ == end_ || *at_ != token) return false;
    ++at_;
    return true;
  }

  // Python puts one space after each separator.
  bool accept_separator(char separator) {
    if (!accept(separator)) return false;
    if (at_ != end_ && *at_ == ' ') ++at_;
    return true;
  }

  // A loop that the compiler unrolls: a call to memcmp would cost more than the comparison.
  [[gnu::always_inline]] bool accept_word(std::string_view word) {
    if (static_cast<size_t>(end_ - at_) < word.size()) return false;
    for (size_t i = 0; i < word.size(); ++i) {
      if (at_[i] != word[i]) return false;
    }
    at_ += word.size();
    return true;
  }

  // The opening quote stops the walk back.
  static bool is_escaped(const char* quote) {
    const char* run = quote;
    while (run[-1] == '\\') --run;
    return (quote - run) % 2 != 0;
  }

  // Starts after the opening quote, so two bytes before `at_` can be read.
  bool skip_string() {
    // A quote after exactly one backslash is the common case inside JSON within JSON.
    const auto quotes_at = [](const char* at) {
      const simd::Bytes escaped = (simd::load(at - 1) == '\\') & (simd::load(at - 2) != '\\');
      return simd::bits((simd::load(at) == '"') & ~escaped);
    };
    const char* at = at_;  // a member would be stored at every step
    for (; static_cast<size_t>(end_ - at) >= 2 * simd::kWidth; at += 2 * simd::kWidth) {
      uint32_t quotes = quotes_at(at) | quotes_at(at + simd::kWidth) << simd::kWidth;
      for (; quotes != 0; quotes &= quotes - 1) {
        const char* quote = at + std::countr_zero(quotes);
        if (is_escaped(quote)) continue;
        at_ = quote + 1;
        return true;
      }
    }
    for (at_ = at; at_ != end_;) {
      const char* next = at_++;
      if (*next == '"' && !is_escaped(next)) return true;
    }
    return false;
  }

  bool skip_digits() {
    const char* first = at_;
    while (at_ != end_ && is_digit(*at_)) ++at_;
    return at_ != first;
  }

  bool skip_number() {
    accept_word("-");
    if (!skip_digits()) return accept_word("Infinity") || accept_word("NaN");
    if (accept_word(".") && !skip_digits()) return false;
    if (!accept_word("e") && !accept_word("E")) return true;
    if (!accept_word("-")) accept_word("+");
    return skip_digits();
  }

  bool skip_array(int depth, std::vector<JsonMember>* members) {
    if (accept(']')) return true;
    do {
      skip_space();
      const char* value = at_;
      if (!skip_value(depth)) return false;
      if (members != nullptr) members->push_back({{}, {value, at_}});
    } while (accept_separator(','));
    return accept(']');
  }

  bool skip_object(int depth, std::vector<JsonMember>* members) {
    if (accept('}')) return true;
    do {
      if (!accept('"')) return false;
      const char* key = at_;
      if (!skip_string()) return false;
      const char* key_end = at_ - 1;
      if (!accept_separator(':')) return false;
      skip_space();
      const char* value = at_;
      if (!skip_value(depth)) return false;
      if (members != nullptr) members->push_back({{key, key_end}, {value, at_}});
    } while (accept_separator(','));
    return accept('}');
  }

  bool skip_value(int depth) {
    skip_space();
    if (at_ == end_) return false;
    switch (*at_) {
      case '"':
        ++at_;
        return skip_string();
      case '{':
      case '[':
        too_deep_ = depth == kMaxJsonDepth;
        if (too_deep_) return false;
        return *at_++ == '{' ? skip_object(depth + 1, depth == 1 ? inner_ : nullptr)
                             : skip_array(depth + 1, nullptr);
      case 't':
        return accept_word("true");
      case 'f':
        return accept_word("false");
      case 'n':
        return accept_word("null");
      default:
        return skip_number();
    }
  }

  const char* begin_;
  const char* at_;
  const char* end_;
  std::vector<JsonMember>* inner_;
  bool too_deep_ = false;
};

uint32_t take_code_point(std::string_view& text) {
  constexpr uint32_t kReplacement = 0xFFFD;
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<unsigned>(std::countl_one(lead));
  text.remove_prefix(1);
  if (length == 0) return lead;
  if (length == 1 || length > 4) return kReplacement;
  uint32_t code_point = lead & (0x7FU >> length);
  for (unsigned i = 1; i < length; ++i) {
    if (text.empty() || !is_continuation(text.front())) return kReplacement;
    code_point = code_point << 6U | (static_cast<unsigned char>(text.front()) & 0x3FU);
    text.remove_prefix(1);
  }
  return code_point > 0x10FFFF || (code_point >= 0xD800 && code_point < 0xE000) ? kReplacement
                                                                                : code_point;
}

void append_escaped(uint32_t code_point, std::string& json) {
  if (code_point > 0xFFFF) {
    append_escaped(0xD800 + ((code_point - 0x10000) >> 10U), json);
    code_point = 0xDC00 + (code_point & 0x3FFU);
  }
  json += "\\u";
  for (const unsigned shift : {12U, 8U, 4U, 0U}) json += hex_digit(code_point >> shift);
}

}  // namespace

SkimOutcome skim_object(std::string_view json, std::vector<JsonMember>& members,
                        std::vector<JsonMember>* inner) {
  if (inner != nullptr) inner->clear();
  return Skimmer(json, inner).run('{', members);
}

SkimOutcome skim_array(std::string_view json, std::vector<JsonMember>& members) {
  return Skimmer(json).run('[', members);
}

SkimOutcome skim_start(std::string_view json, std::vector<JsonMember>& members) {
  return Skimmer(json).run_on_start(members);
}

std::string encode_string(std::string_view text) {
  std::string json = "\"";
  while (!text.empty()) {
    const auto needs_escape = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
    const std::string_view plain(text.begin(), std::ranges::find_if(text, needs_escape));
    json += plain;
    text.remove_prefix(plain.size());
    if (text.empty()) break;
    const char c = text.front();
    if (const size_t at = std::string_view("\"\\\n\r\t").find(c); at != kNotFound) {
      json += {'\\', "\"\\nrt"[at]};
    } else {
      append_escaped(take_code_point(text), json);
      continue;
    }
    text.remove_prefix(1);
  }
  return json + '"';
}

std::string decode_string(std::string_view value) {
  if (value.size() < 2 || value.front() != '"') return {};
  const std::string_view inside = value.substr(1, value.size() - 2);
  if (inside.find('\\') == kNotFound) return std::string(inside);
  const JsonDocument document(value);
  return std::string(document.root().string());
}

}  // namespace tlview
