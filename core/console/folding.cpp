#include "console/folding.h"

#include <algorithm>
#include <map>

namespace tlview::console {
namespace {

// A message of more than `longest` lines is folded to its first `kept`, and those that match.
struct Limits {
  uint32_t longest;
  uint32_t kept;
};
constexpr Limits kReadingLimits{12, 4};
constexpr Limits kSearchingLimits{4, 1};
// A row that stands for fewer lines would save nothing.
constexpr uint32_t kShortestGap = 2;

bool is_repeat(const Block& block, const Block::Message& one, const Block::Message& other) {
  if (one.tags != other.tags || one.count != other.count) return false;
  for (uint32_t at = one.first, twin = other.first; at != kNoIndex;
       at = block.lines[at].next, twin = block.lines[twin].next) {
    if (block.body(block.lines[at]) != block.body(block.lines[twin])) return false;
  }
  return true;
}

class Folder {
 public:
  Folder(const Block& block, const Selection& selection, const Filter& filter,
         const Unfolded& unfolded)
      : block_(block), selection_(selection), filter_(filter), unfolded_(unfolded) {}

  std::vector<Row> rows() {
    // Ranks write over each other, so each has a run of its own.
    std::map<std::optional<uint32_t>, Run> runs;
    for (size_t index = 0; index < block_.messages.size(); ++index) {
      if (!selection_.keeps_message[index]) continue;
      const Block::Message& message = block_.messages[index];
      Run& run = runs[block_.tags[message.tags].rank];
      if (filter_.folds && run.original != nullptr && is_repeat(block_, *run.original, message)) {
        run.repeats.push_back(&message);
        continue;
      }
      end(run);
      run.original = &message;
      add(message);
    }
    for (auto& [rank, run] : runs) end(run);
    const auto order = [](const Row& row) {
      return std::pair(row.line, row.kind == Row::Kind::kLine);
    };
    if (!std::ranges::is_sorted(rows_, {}, order)) std::ranges::sort(rows_, {}, order);
    return std::move(rows_);
  }

 private:
  struct Run {
    const Block::Message* original = nullptr;
    std::vector<const Block::Message*> repeats;
  };

  bool is_unfolded(uint32_t index) const {
    const uint64_t line = block_.first_line + index;
    return std::ranges::any_of(
        unfolded_, [line](LineRange range) { return range.first <= line && line <= range.last; });
  }

  bool is_asked_for(const Block::Message& message) const {
    for (uint32_t at = message.first; !unfolded_.empty() && at != kNoIndex;
         at = block_.lines[at].next) {
      if (is_unfolded(at)) return true;
    }
    return false;
  }

  void end(Run& run) {
    if (run.repeats.empty()) return;
    const bool is_open = std::ranges::any_of(
        run.repeats, [this](const Block::Message* repeat) { return is_asked_for(*repeat); });
    const uint32_t count = static_cast<uint32_t>(run.repeats.size());
    if (count * run.original->count < kShortestGap) {
      add(*run.repeats.front());
    } else {
      rows_.push_back({Row::Kind::kRepeats, is_open ? Row::Fold::kOpen : Row::Fold::kClosed,
                       run.repeats.front()->first, run.repeats.back()->last, count});
      for (size_t index = 0; is_open && index < count; ++index) add(*run.repeats[index]);
    }
    run.repeats.clear();
  }

  void add(const Block::Message& message) {
    const size_t head = rows_.size();
    if (filter_.folds && message.count > limits_.longest) {
      add_folded(message);
      if (rows_.size() - head == message.count) return;
      const bool is_open = is_asked_for(message);
      rows_[head].fold = is_open ? Row::Fold::kOpen : Row::Fold::kClosed;
      rows_[head].last = message.last;
      if (!is_open) return;
      rows_.resize(head + 1);
    } else {
      rows_.push_back({.line = message.first});
    }
    for (uint32_t at = block_.lines[message.first].next; at != kNoIndex;
         at = block_.lines[at].next) {
      rows_.push_back({.line = at});
    }
  }

  void add_folded(const Block::Message& message) {
    uint32_t position = 0;
    bool is_in_gap = false;
    for (uint32_t at = message.first; at != kNoIndex; at = block_.lines[at].next) {
      const bool is_hidden = position++ >= limits_.kept && !selection_.has_match[at];
      if (is_hidden && is_in_gap) {
        Row& gap = rows_.back();
        gap = {Row::Kind::kMore, Row::Fold::kClosed, gap.line, at, gap.count + 1};
      } else {
        rows_.push_back({.line = at, .count = 1});  // until a second line joins it
      }
      is_in_gap = is_hidden;
    }
  }

  const Block& block_;
  const Selection& selection_;
  const Filter& filter_;
  const Unfolded& unfolded_;
  Limits limits_ = filter_.search.empty() ? kReadingLimits : kSearchingLimits;
  std::vector<Row> rows_;
};

}  // namespace

std::vector<Row> rows_of(const Block& block, const Selection& selection, const Filter& filter,
                         const Unfolded& unfolded) {
  return Folder(block, selection, filter, unfolded).rows();
}

}  // namespace tlview::console
