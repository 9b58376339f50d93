#include "search/automaton.h"

#include <algorithm>

#include "base/text.h"

namespace tlview::search {
namespace {

constexpr size_t kRowSize = 256;
constexpr size_t kMaxStateBytes = size_t{4} << 20U;

// Transitions that lead to no row.
constexpr int32_t kUnknown = -1;
constexpr int32_t kAccepted = -2;

Side side_of(char byte) {
  if (byte == '\n') return Side::kEdge;
  return is_word_char(byte) ? Side::kWord : Side::kOther;
}

}  // namespace

Automaton::Automaton(Program program)
    : program_(std::move(program)), last_steps_(program_.nodes.size()) {
  forget_states();
}

void Automaton::begin_step(char byte, Side right) {
  byte_ = byte;
  right_ = right;
  ++step_;
  reached_.clear();
}

bool Automaton::follow(Program::Index from) {
  using Kind = Program::Node::Kind;
  bool is_accepted = false;
  for (waiting_.push_back(from); !waiting_.empty();) {
    const Program::Index index = waiting_.back();
    waiting_.pop_back();
    if (std::exchange(last_steps_[index], step_) == step_) continue;
    const Program::Node& node = program_.nodes[index];
    switch (node.kind) {
      case Kind::kAccept:
        is_accepted = true;
        break;
      case Kind::kFork:
        waiting_.push_back(node.next);
        waiting_.push_back(node.other);
        break;
      case Kind::kAssertion:
        if (node.places.has(side_of(byte_), right_)) waiting_.push_back(node.next);
        break;
      case Kind::kByte:
        if (node.bytes[static_cast<unsigned char>(byte_)]) reached_.push_back(node.next);
        break;
    }
  }
  return is_accepted;
}

bool Automaton::accepts(std::string_view line) {
  const auto next_row = [this](int32_t row, char byte) {
    const int32_t next = transitions_[row + static_cast<unsigned char>(byte)];
    return next != kUnknown ? next : add_transition(row, byte);
  };
  int32_t row = 0;
  for (size_t at = line.size(); at > 0; --at) {
    row = next_row(row, line[at - 1]);
    if (row == kAccepted) return true;
  }
  return next_row(row, '\n') == kAccepted;
}

int32_t Automaton::add_transition(int32_t row, char byte) {
  const auto& [right, nodes] = *states_[row / kRowSize];
  begin_step(byte, right);
  bool is_accepted = follow(program_.start);
  for (const Program::Index node : nodes) is_accepted |= follow(node);

  int32_t next = kAccepted;
  if (!is_accepted) {
    const bool is_full = state_bytes_ > kMaxStateBytes;
    if (is_full) forget_states();
    std::ranges::sort(reached_);
    next = row_of({side_of(byte), reached_});
    if (is_full) return next;  // `row` is gone
  }
  return transitions_[row + static_cast<unsigned char>(byte)] = next;
}

int32_t Automaton::row_of(State state) {
  const auto [entry, is_new] =
      rows_.try_emplace(std::move(state), static_cast<int32_t>(transitions_.size()));
  if (is_new) {
    states_.push_back(&entry->first);
    transitions_.resize(transitions_.size() + kRowSize, kUnknown);
    state_bytes_ +=
        kRowSize * sizeof(int32_t) + entry->first.second.size() * sizeof(Program::Index);
  }
  return entry->second;
}

void Automaton::forget_states() {
  rows_.clear();
  states_.clear();
  transitions_.clear();
  state_bytes_ = 0;
  row_of({Side::kEdge, {}});  // where each line begins
}

std::vector<Match> Automaton::longest_matches(std::string_view line) {
  struct Thread {
    Program::Index node;
    size_t end;  // where it set out
  };
  // Oldest first, so that of two which meet, the one with the longer match goes on.
  std::vector<Thread> threads;
  std::vector<Thread> survivors;
  std::vector<Match> matches;
  for (size_t at = line.size() + 1; at-- > 0;) {
    begin_step(at == 0 ? '\n' : line[at - 1], at == line.size() ? Side::kEdge : side_of(line[at]));
    threads.push_back({program_.start, at});
    survivors.clear();
    for (const Thread& thread : threads) {
      if (follow(thread.node) && thread.end > at) matches.push_back({at, thread.end});
      while (survivors.size() < reached_.size())
        survivors.push_back({reached_[survivors.size()], thread.end});
    }
    threads.swap(survivors);
  }
  std::ranges::reverse(matches);
  return matches;
}

}  // namespace tlview::search
