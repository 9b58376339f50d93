#include "search/expression.h"

#include <algorithm>
#include <array>
#include <optional>

#include "base/text.h"
#include "base/wording.h"

namespace tlview::search {
namespace {

using Kind = Expression::Kind;

constexpr uint32_t kMaxRepeats = 1000;
constexpr int kMaxNesting = 100;

struct NamedClass {
  std::string_view name;
  std::string_view ranges;  // the first and the last byte of each
  char escape = 0;
};

constexpr auto kClasses = std::to_array<NamedClass>({
    {"alnum", "09AZaz"},
    {"alpha", "AZaz"},
    {"blank", "  \t\t"},
    {"cntrl", {"\x00\x1f\x7f\x7f", 4}},
    {"digit", "09", 'd'},
    {"graph", "!~"},
    {"lower", "az"},
    {"print", " ~"},
    {"punct", "!/:@[`{~"},
    {"space", "  \t\r", 's'},
    {"upper", "AZ"},
    {"word", "09AZ__az", 'w'},
    {"xdigit", "09AFaf"},
});

bool is_ascii(char c) { return static_cast<unsigned char>(c) < 0x80; }

ByteSet byte_range(unsigned char first, unsigned char last) {
  ByteSet bytes;
  for (size_t byte = first; byte <= last; ++byte) bytes.set(byte);
  return bytes;
}

ByteSet bytes_of(const NamedClass& named) {
  ByteSet bytes;
  for (size_t i = 0; i < named.ranges.size(); i += 2)
    bytes |= byte_range(named.ranges[i], named.ranges[i + 1]);
  return bytes;
}

Expression one_of(const ByteSet& bytes) { return {.kind = Kind::kByte, .bytes = bytes}; }

// Outside ASCII, it has some characters or all of them.
struct CharacterSet {
  void negate() {
    ascii = ~ascii & byte_range(0, 0x7F);
    has_all_others = !has_all_others;
  }

  ByteSet ascii;
  std::vector<std::string_view> others;
  bool has_all_others = false;
};

// \d, \s and \w, and in upper case their opposites.
std::optional<CharacterSet> class_of_escape(char letter) {
  const auto named = std::ranges::find(kClasses, to_lower(letter), &NamedClass::escape);
  if (letter == 0 || named == kClasses.end()) return std::nullopt;
  CharacterSet set{bytes_of(*named)};
  if (letter != named->escape) set.negate();
  return set;
}

std::optional<Places> places_of_escape(char letter) {
  if (!contains("bB<>", {&letter, 1})) return std::nullopt;
  return Places::where([letter](Side left, Side right) {
    const bool starts = left != Side::kWord && right == Side::kWord;
    const bool ends = left == Side::kWord && right != Side::kWord;
    if (letter == '<' || letter == '>') return letter == '<' ? starts : ends;
    return (starts || ends) == (letter == 'b');
  });
}

class Parser {
 public:
  Parser(std::string_view pattern, Syntax syntax, bool ignores_case)
      : pattern_(pattern), rest_(pattern), syntax_(syntax), ignores_case_(ignores_case) {}

  Result<Expression> parse() {
    if (syntax_ == Syntax::kPlain) return text(pattern_);
    Expression whole = choice(0);
    if (!rest_.empty()) fail(rest_, "This bracket closes nothing");
    if (error_) return *error_;
    return whole;
  }

 private:
  Expression choice(int depth) {
    Expression branches{.kind = Kind::kChoice};
    do {
      branches.parts.push_back(sequence(depth));
    } while (take_operator('|'));
    if (branches.parts.size() == 1) return std::move(branches.parts.front());
    return branches;
  }

  Expression sequence(int depth) {
    Expression items;
    while (!is_at_end_of_sequence()) {
      const bool is_first = items.parts.empty();
      Expression item = atom(depth, is_first);
      // In the basic syntax, ^* is a star at the start of a line.
      const bool can_repeat = syntax_ != Syntax::kBasic || item.kind != Kind::kAssertion;
      for (int nesting = depth; can_repeat;) {
        std::optional<Expression> repeat = take_repeat();
        if (!repeat || !is_shallow(++nesting)) break;
        repeat->parts.push_back(std::move(item));
        item = std::move(*repeat);
      }
      items.parts.push_back(std::move(item));
    }
    return items;
  }

  Expression atom(int depth, bool is_first) {
    const std::string_view start = rest_;
    const bool is_extended = syntax_ == Syntax::kExtended;
    if (take_operator('(')) return group(start, depth + 1);
    if (consume(rest_, "[")) return bracket(start);
    if (consume(rest_, "\\")) return escape(start);
    if (consume(rest_, ".")) return any_of({byte_range(0, 0x7F), {}, true});
    if ((is_extended || is_first) && consume(rest_, "^")) return Expression::asserting(kLineStart);
    if (is_extended && contains("*+?", rest_.substr(0, 1)))
      return fail(start, "There is nothing here to repeat");
    const std::string_view character = take_character();
    if (character == "$" && (is_extended || is_at_end_of_sequence()))
      return Expression::asserting(kLineEnd);
    return text(character);
  }

  Expression group(std::string_view start, int depth) {
    if (syntax_ == Syntax::kExtended && !consume(rest_, "?:") && rest_.starts_with('?'))
      return fail(start, "Lookarounds, flags and named groups are not supported");
    if (!is_shallow(depth)) return {};
    Expression inner = choice(depth);
    if (!take_operator(')')) return fail(start, "This bracket is never closed");
    return inner;
  }

  Expression escape(std::string_view start) {
    if (rest_.empty()) return fail(start, "Nothing follows this backslash");
    const std::string_view character = take_character();
    if (const auto set = class_of_escape(character[0])) return any_of(*set);
    if (const auto places = places_of_escape(character[0])) return Expression::asserting(*places);
    if (character == "t") return text("\t");
    if (is_digit(character[0])) return fail(start, "Backreferences are not supported");
    if (is_word_char(character[0]) && character != "_")
      return fail(start, "There is no such escape");
    return text(character);
  }

  Expression bracket(std::string_view start) {
    const bool is_negated = consume(rest_, "^");
    CharacterSet set;
    do {
      if (rest_.empty()) return fail(start, "This bracket is never closed");
      add_member(set);
    } while (!consume(rest_, "]"));
    if (!is_negated) return any_of(set);
    if (!set.others.empty()) return fail(start, "A negated class can name only ASCII characters");
    set.ascii = folded(set.ascii);
    set.negate();
    return any_of(set);
  }

  void add_member(CharacterSet& set) {
    const std::string_view start = rest_;
    if (consume(rest_, "[:")) {
      const auto named = std::ranges::find(kClasses, before(rest_, ":]"), &NamedClass::name);
      rest_ = after(rest_, ":]");
      if (named == kClasses.end()) {
        fail(start, "There is no such class");
      } else {
        set.ascii |= bytes_of(*named);
      }
      return;
    }
    if (rest_.size() > 1 && rest_[0] == '\\') {
      if (const std::optional<CharacterSet> named = class_of_escape(rest_[1])) {
        rest_.remove_prefix(2);
        set.ascii |= named->ascii;
        set.has_all_others |= named->has_all_others;
        return;
      }
    }
    const std::string_view first = take_member();
    const bool is_range = rest_.size() > 1 && !rest_.starts_with("-]") && consume(rest_, "-");
    const std::string_view last = is_range ? take_member() : first;
    if (is_ascii(first[0]) && is_ascii(last[0]) && first <= last) {
      set.ascii |= byte_range(first[0], last[0]);
    } else if (is_range) {
      fail(start, "A range must rise, and stay within ASCII");
    } else {
      set.others.push_back(first);
    }
  }

  // A backslash escapes what is special in a class, as in Python, and is otherwise itself.
  std::string_view take_member() {
    if (consume(rest_, "\\t")) return "\t";
    if (rest_.size() > 1 && rest_[0] == '\\' && !is_word_char(rest_[1])) rest_.remove_prefix(1);
    return take_character();
  }

  std::optional<Expression> take_repeat() {
    const auto repeat = [](uint32_t least, uint32_t most) {
      return Expression{.kind = Kind::kRepeat, .least = least, .most = most};
    };
    if (consume(rest_, "*")) return repeat(0, Expression::kUnbounded);
    if (take_operator('+')) return repeat(1, Expression::kUnbounded);
    if (take_operator('?')) return repeat(0, 1);

    const std::string_view start = rest_;
    if (!take_operator('{')) return std::nullopt;
    const auto least = consume_integer<uint32_t>(rest_);
    const auto most = consume(rest_, ",") ? consume_integer<uint32_t>(rest_) : least;
    if ((!least && !most) || !take_operator('}')) {
      rest_ = start;  // it is only a brace
      return std::nullopt;
    }
    if (least > kMaxRepeats || most > kMaxRepeats || (most && least > most))
      fail(start, concat("The counts must rise, to at most ", kMaxRepeats));
    return repeat(least.value_or(0), most.value_or(Expression::kUnbounded));
  }

  // The basic syntax writes most operators with a backslash.
  bool take_operator(char symbol) {
    return consume(rest_, concat(syntax_ == Syntax::kBasic ? "\\" : "", symbol));
  }

  bool is_at_end_of_sequence() {
    const std::string_view start = rest_;
    const bool is_end = rest_.empty() || take_operator('|') || take_operator(')');
    rest_ = start;
    return is_end;
  }

  std::string_view take_character() {
    size_t size = 1;
    while (!is_ascii(rest_[0]) && size < rest_.size() && is_continuation(rest_[size])) ++size;
    const std::string_view character = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return character;
  }

  ByteSet folded(ByteSet bytes) const {
    for (size_t lower = 'a', upper = 'A'; ignores_case_ && lower <= 'z'; ++lower, ++upper) {
      if (bytes[lower] || bytes[upper]) bytes.set(lower).set(upper);
    }
    return bytes;
  }

  Expression text(std::string_view bytes) const {
    Expression items;
    for (const char byte : bytes) items.parts.push_back(one_of(folded(byte_range(byte, byte))));
    return items;
  }

  Expression any_of(const CharacterSet& set) const {
    constexpr auto kLeadBytes = std::to_array<unsigned char>({0xC2, 0xE0, 0xF0, 0xF5});
    Expression branches{.kind = Kind::kChoice};
    branches.parts.push_back(one_of(folded(set.ascii)));
    for (const std::string_view character : set.others) branches.parts.push_back(text(character));
    for (size_t more = 1; set.has_all_others && more < kLeadBytes.size(); ++more) {
      std::vector<Expression>& bytes = branches.parts.emplace_back().parts;
      bytes.push_back(one_of(byte_range(kLeadBytes[more - 1], kLeadBytes[more] - 1)));
      bytes.resize(1 + more, one_of(byte_range(0x80, 0xBF)));
    }
    if (branches.parts.size() == 1) return std::move(branches.parts.front());
    return branches;
  }

  bool is_shallow(int depth) {
    if (depth > kMaxNesting) fail(rest_, concat("This is nested more than ", kMaxNesting, " deep"));
    return depth <= kMaxNesting;
  }

  // Keeps the first error, and ends the parse.
  Expression fail(std::string_view place, std::string_view message) {
    const auto column = std::ranges::count_if(pattern_.substr(0, pattern_.size() - place.size()),
                                              [](char c) { return !is_continuation(c); });
    if (!error_)
      error_ = Error{concat(message, ": column ", column + 1, " of ", code(pattern_), ".")};
    rest_ = {};
    return {};
  }

  std::string_view pattern_;
  std::string_view rest_;
  Syntax syntax_;
  bool ignores_case_;
  std::optional<Error> error_;
};

}  // namespace

Result<Expression> parse_expression(std::string_view pattern, Syntax syntax, bool ignores_case) {
  return Parser(pattern, syntax, ignores_case).parse();
}

}  // namespace tlview::search
