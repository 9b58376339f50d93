#include "search/pattern.h"

#include "base/text.h"

namespace tlview::search {
namespace {

// The longest string that every match of an expression contains.
class RequiredText {
 public:
  RequiredText(const Expression& expression, bool ignores_case) : ignores_case_(ignores_case) {
    add(expression);
  }

  const std::string& text() const { return longest_; }
  bool is_whole_match() const { return is_whole_match_ && longest_.size() <= Literal::kMaxBytes; }

 private:
  void add(const Expression& expression) {
    const bool is_only_choice =
        expression.kind == Expression::Kind::kChoice && expression.parts.size() == 1;
    if (expression.kind == Expression::Kind::kSequence || is_only_choice) {
      for (const Expression& part : expression.parts) add(part);
    } else if (const std::optional<char> byte = only_byte(expression.bytes)) {
      run_ += *byte;
      if (run_.size() > longest_.size()) longest_ = run_;
    } else {
      is_whole_match_ = false;
      run_.clear();
      if (expression.kind == Expression::Kind::kRepeat && expression.least > 0)
        add(expression.parts.front());
      run_.clear();
    }
  }

  std::optional<char> only_byte(ByteSet bytes) const {
    for (size_t upper = 'A'; ignores_case_ && upper <= 'Z'; ++upper) bytes.reset(upper);
    if (bytes.count() != 1) return std::nullopt;
    size_t byte = 0;
    while (!bytes[byte]) ++byte;
    return static_cast<char>(byte);
  }

  bool ignores_case_;
  bool is_whole_match_ = true;
  std::string run_;
  std::string longest_;
};

Expression between(Places left, Expression inner, Places right) {
  Expression whole;
  whole.parts.push_back(Expression::asserting(left));
  whole.parts.push_back(std::move(inner));
  whole.parts.push_back(Expression::asserting(right));
  return whole;
}

}  // namespace

Result<Pattern> Pattern::compile(std::string_view alternatives, const PatternOptions& options) {
  Expression whole{.kind = Expression::Kind::kChoice};
  for (const std::string_view alternative : split(alternatives, "\n")) {
    Result<Expression> parsed = parse_expression(alternative, options.syntax, options.ignores_case);
    if (!parsed) return parsed.error();
    whole.parts.push_back(std::move(*parsed));
  }
  if (options.whole_lines) {
    whole = between(kLineStart, std::move(whole), kLineEnd);
  } else if (options.whole_words) {
    whole = between(Places::where([](Side left, Side) { return left != Side::kWord; }),
                    std::move(whole),
                    Places::where([](Side, Side right) { return right != Side::kWord; }));
  }
  Result<Program> program = Program::compile(whole);
  if (!program) return program.error();

  const RequiredText required(whole, options.ignores_case);
  Literal literal(required.text(), options.ignores_case);
  if (required.is_whole_match()) return Pattern(std::move(literal), std::nullopt);
  return Pattern(std::move(literal), Automaton(std::move(*program)));
}

bool Pattern::is_in(std::string_view line) {
  return required_.find(line) != kNotFound && (!automaton_ || automaton_->accepts(line));
}

std::vector<Match> Pattern::matches_in(std::string_view line) {
  std::vector<Match> matches;
  if (automaton_) {
    for (const Match& match : automaton_->longest_matches(line)) {
      if (matches.empty() || match.begin >= matches.back().end) matches.push_back(match);
    }
  } else if (const size_t size = required_.size(); size != 0) {
    for (size_t at = required_.find(line); at != kNotFound; at = required_.find(line, at + size))
      matches.push_back({at, at + size});
  }
  return matches;
}

}  // namespace tlview::search
