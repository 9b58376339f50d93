#pragma once

#include "search/window.h"

namespace tlview::search {

// The start of a line.
struct Mark {
  uint64_t offset = 0;
  uint64_t line = 1;
  uint64_t payload_lines = 0;  // of its record, before it
};

// Numbers the lines of an input, and in a TORCH_TRACE log tells which record each belongs to. It
// only moves forward, and counts lines from the nearest record, so most are never counted.
class Locator {
 public:
  // `writers` are the processes whose records do not overlap, and are in order. There may be none.
  Locator(const Processes& writers, const Mark& mark) : writers_(&writers), mark_(mark) {}

  // `window` has the lines from the mark to `offset`.
  void move_to(uint64_t offset, const Window& window);

  const Mark& mark() const { return mark_; }
  // Both are null for a line of no record.
  const Record* record() const { return is_inside() ? record_ : nullptr; }
  const Process* process() const { return is_inside() ? process_ : nullptr; }

 private:
  bool is_inside() const { return record_ && mark_.offset - record_->offset < record_->size; }
  void find_record(uint64_t offset);

  const Processes* writers_;
  Mark mark_;
  const Record* record_ = nullptr;  // the last to start by the mark
  const Process* process_ = nullptr;
  uint64_t next_record_ = 0;  // the offset of the one after it
};

}  // namespace tlview::search
