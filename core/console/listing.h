#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "console/folding.h"

namespace tlview::console {

// The rows that a filter leaves of a text. It is scanned a slice at a time, and only a checkpoint
// and a count are kept for each block: rows are made again when they are asked for.
class Listing {
 public:
  using Visitor = std::function<void(const Block&, const Row&)>;

  explicit Listing(Filter filter, BlockSize size = {});

  const Filter& filter() const { return filter_; }
  // Goes at least `bytes` further, or to the end.
  void scan(uint64_t bytes);
  // Parses again only the blocks in which this changes something.
  void unfold(Unfolded unfolded);

  // Of what has been scanned.
  bool is_complete() const { return next_.offset >= filter_.input->bytes; }
  uint64_t scanned_bytes() const { return next_.offset; }
  uint64_t lines() const { return lines_; }
  uint64_t matching_lines() const { return matching_lines_; }
  uint64_t rows() const { return rows_; }
  const FacetCounts& counts() const { return counts_; }

  void visit_rows(uint64_t from, uint64_t limit, const Visitor& visit);
  // The row of `line`, or else the next one. Nothing until the scan has passed the line.
  std::optional<uint64_t> row_of(uint64_t line);
  // The lines in `range` that the filter leaves, folded or not, with their prefixes.
  Result<std::string> text_of(LineRange range);

 private:
  struct Entry {
    Checkpoint start;
    LineRange lines;
    size_t rows = 0;
    Unfolded unfolded;  // the part within `lines`, when `rows` was counted
  };
  struct Parsed {
    size_t entry = 0;
    Block block;
    Selection selection;
    std::vector<Row> rows;
  };

  Unfolded unfolded_within(LineRange lines) const;
  const Parsed& parsed(size_t entry);

  Filter filter_;
  BlockReader scanner_;
  BlockReader reader_;
  Unfolded unfolded_;

  std::vector<Entry> entries_;
  Checkpoint next_;
  uint64_t lines_ = 0;
  uint64_t matching_lines_ = 0;
  uint64_t rows_ = 0;
  FacetCounts counts_;
  std::deque<Parsed> recent_;
};

}  // namespace tlview::console
