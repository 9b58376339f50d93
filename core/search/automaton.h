#pragma once

#include <map>

#include "search/expression.h"

namespace tlview::search {

// Thompson's automaton for an expression. It reads from right to left, because that way one pass
// finds the longest match from every place.
struct Program {
  using Index = uint16_t;

  struct Node {
    enum class Kind : uint8_t { kAccept, kFork, kByte, kAssertion };

    Kind kind = Kind::kAccept;
    Index next = 0;
    Index other = 0;  // a fork's second way
    Places places;
    ByteSet bytes;
  };

  static Result<Program> compile(const Expression& expression);

  std::vector<Node> nodes;
  Index start = 0;
};

// Bytes of a line, from `begin` up to `end`.
struct Match {
  size_t begin = 0;
  size_t end = 0;
};

// Runs a program on lines, in time linear in their length. A line has no newline.
class Automaton {
 public:
  explicit Automaton(Program program);

  // By a deterministic automaton, whose states are made as they are reached.
  bool accepts(std::string_view line);
  // The longest match from every place where one starts, leftmost first. None is empty.
  std::vector<Match> longest_matches(std::string_view line);

 private:
  using Nodes = std::vector<Program::Index>;
  // What the last byte read was, and the nodes that it led to.
  using State = std::pair<Side, Nodes>;

  // The place before `byte` is read, in a walk to the left. A newline stands for the line's start.
  void begin_step(char byte, Side right);
  // Adds to `reached_` the nodes that `from` leads to over the byte, and tells whether it accepts
  // before that. Within a step, a node is followed only for the first caller to come to it.
  bool follow(Program::Index from);

  int32_t add_transition(int32_t row, char byte);
  int32_t row_of(State state);
  void forget_states();

  Program program_;

  char byte_ = 0;
  Side right_ = Side::kEdge;
  uint64_t step_ = 0;
  std::vector<uint64_t> last_steps_;  // in which each node was followed
  Nodes waiting_;
  Nodes reached_;

  std::map<State, int32_t> rows_;
  std::vector<const State*> states_;
  std::vector<int32_t> transitions_;  // a row for each state, and in it a row's start for each byte
  size_t state_bytes_ = 0;
};

}  // namespace tlview::search
