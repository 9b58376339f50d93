#include "base/text.h"
#include "base/wording.h"
#include "search/automaton.h"

namespace tlview::search {
namespace {

// Each makes at most one node besides the fork that leads to it, so an Index is wide enough.
constexpr size_t kMaxParts = 20'000;

class Compiler {
 public:
  using Index = Program::Index;
  using Node = Program::Node;

  Result<Program> compile(const Expression& expression) {
    program_.start = add(expression, append({}));
    if (parts_ <= kMaxParts) return std::move(program_);
    return Error{concat("This pattern is too large: with its repeats written out, it has over ",
                        format_count(kMaxParts), " parts.")};
  }

 private:
  // The node that reads `expression` and goes on to `next`.
  Index add(const Expression& expression, Index next) {
    if (++parts_ > kMaxParts) return next;
    switch (expression.kind) {
      case Expression::Kind::kByte:
        return append({.kind = Node::Kind::kByte, .next = next, .bytes = expression.bytes});
      case Expression::Kind::kAssertion:
        return append({.kind = Node::Kind::kAssertion, .next = next, .places = expression.places});
      case Expression::Kind::kSequence:
        for (const Expression& part : expression.parts) next = add(part, next);
        return next;
      case Expression::Kind::kChoice:
        return add_choice(expression.parts, next);
      case Expression::Kind::kRepeat:
        return add_repeat(expression, next);
    }
    return next;
  }

  Index add_choice(const std::vector<Expression>& branches, Index next) {
    Index entry = add(branches.front(), next);
    for (size_t i = 1; i < branches.size(); ++i) entry = fork(add(branches[i], next), entry);
    return entry;
  }

  Index add_repeat(const Expression& repeat, Index next) {
    const Expression& body = repeat.parts.front();
    Index entry = next;
    if (repeat.most == Expression::kUnbounded) {
      entry = fork(next, next);
      const Index again = add(body, entry);
      program_.nodes[entry].other = again;
    } else {
      for (uint32_t i = repeat.least; i < repeat.most; ++i) entry = fork(add(body, entry), next);
    }
    for (uint32_t i = 0; i < repeat.least; ++i) entry = add(body, entry);
    return entry;
  }

  Index fork(Index one, Index other) {
    return append({.kind = Node::Kind::kFork, .next = one, .other = other});
  }

  Index append(const Node& node) {
    if (parts_ <= kMaxParts) program_.nodes.push_back(node);
    return static_cast<Index>(program_.nodes.size() - 1);
  }

  Program program_;
  size_t parts_ = 0;
};

}  // namespace

Result<Program> Program::compile(const Expression& expression) {
  return Compiler().compile(expression);
}

}  // namespace tlview::search
