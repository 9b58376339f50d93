#include "console/listing.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"

namespace tlview::console {
namespace {

constexpr size_t kScanAhead = 16;
constexpr size_t kReadAhead = 2;
constexpr size_t kRecentBlocks = 6;
constexpr size_t kMaxTextBytes = 200'000'000;

}  // namespace

Listing::Listing(Filter filter, BlockSize size)
    : filter_(std::move(filter)),
      scanner_(*filter_.input, size, kScanAhead),
      reader_(*filter_.input, size, kReadAhead) {}

Unfolded Listing::unfolded_within(LineRange lines) const {
  Unfolded within;
  for (const LineRange range : unfolded_) {
    const LineRange part{std::max(range.first, lines.first), std::min(range.last, lines.last)};
    if (part.first <= part.last) within.push_back(part);
  }
  return within;
}

void Listing::scan(uint64_t bytes) {
  for (const uint64_t start = next_.offset; !is_complete() && next_.offset - start < bytes;) {
    Block block = scanner_.read(next_);
    const Selection selection(block, filter_, &counts_);
    const LineRange lines{next_.line, block.next.line - 1};
    Unfolded unfolded = unfolded_within(lines);
    const size_t rows = rows_of(block, selection, filter_, unfolded).size();
    lines_ += selection.lines;
    matching_lines_ += selection.matching_lines;
    rows_ += rows;
    Checkpoint checkpoint = std::exchange(next_, std::move(block.next));
    if (rows != 0) entries_.push_back({std::move(checkpoint), lines, rows, std::move(unfolded)});
  }
}

const Listing::Parsed& Listing::parsed(size_t entry) {
  const auto found = std::ranges::find(recent_, entry, &Parsed::entry);
  if (found != recent_.end()) return *found;
  if (recent_.size() == kRecentBlocks) recent_.pop_front();
  Block block = reader_.read(entries_[entry].start);
  Selection selection(block, filter_);
  std::vector<Row> rows = rows_of(block, selection, filter_, entries_[entry].unfolded);
  recent_.push_back({entry, std::move(block), std::move(selection), std::move(rows)});
  return recent_.back();
}

void Listing::unfold(Unfolded unfolded) {
  if (unfolded == unfolded_) return;
  unfolded_ = std::move(unfolded);
  recent_.clear();
  for (size_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    Unfolded within = unfolded_within(entry.lines);
    if (within == entry.unfolded) continue;
    entry.unfolded = std::move(within);
    rows_ -= entry.rows;
    entry.rows = parsed(index).rows.size();
    rows_ += entry.rows;
  }
}

void Listing::visit_rows(uint64_t from, uint64_t limit, const Visitor& visit) {
  for (size_t index = 0; index < entries_.size() && limit != 0; ++index) {
    if (from >= entries_[index].rows) {
      from -= entries_[index].rows;
      continue;
    }
    const Parsed& each = parsed(index);
    for (auto row = static_cast<size_t>(std::exchange(from, 0));
         row < each.rows.size() && limit != 0; ++row, --limit) {
      visit(each.block, each.rows[row]);
    }
  }
}

std::optional<uint64_t> Listing::row_of(uint64_t line) {
  if (line >= next_.line && !is_complete()) return std::nullopt;
  uint64_t before = 0;
  for (size_t index = 0; index < entries_.size() && entries_[index].lines.first <= line; ++index) {
    if (entries_[index].lines.last < line) {
      before += entries_[index].rows;
      continue;
    }
    const Parsed& each = parsed(index);
    for (const Row& row : each.rows) {
      const uint64_t number = each.block.first_line + row.line;
      const bool is_heading = row.kind == Row::Kind::kRepeats && row.fold == Row::Fold::kOpen;
      if (number < line || (number == line && is_heading)) ++before;
    }
  }
  return before;
}

Result<std::string> Listing::text_of(LineRange range) {
  while (!is_complete() && next_.line <= range.last) scan(1);
  std::string text;
  for (size_t index = 0; index < entries_.size(); ++index) {
    const LineRange lines = entries_[index].lines;
    if (lines.last < range.first || lines.first > range.last) continue;
    const Parsed& each = parsed(index);
    uint64_t number = lines.first;
    for (const Block::Line& line : each.block.lines) {
      const bool is_within = range.first <= number && number <= range.last;
      ++number;
      if (!is_within || !each.selection.keeps_message[line.message]) continue;
      text.append(each.block.whole(line)).push_back('\n');
    }
    if (text.size() > kMaxTextBytes) {
      return Error{concat("These lines come to more than ", format_bytes(kMaxTextBytes), ".")};
    }
  }
  return text;
}

}  // namespace tlview::console
