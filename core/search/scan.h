#pragma once

#include <functional>

#include "search/locator.h"
#include "search/pattern.h"

// Searches the text of a log as it was written. A line belongs to one document: the artifact whose
// payload it is, in a TORCH_TRACE log, and otherwise its file.
namespace tlview::search {

struct ScanOptions {
  bool inverts = false;
  uint64_t lines_before = 0;
  uint64_t lines_after = 0;
  uint64_t most_matches = UINT64_MAX;  // in each document
  size_t block_bytes = size_t{256} << 10U;
};

// All that it takes to go on. The core keeps nothing between slices, so to cancel is to stop
// asking.
struct Cursor {
  uint64_t file = 0;      // among the inputs that are logs
  uint64_t searched = 0;  // the offset of the next line to look at
  Mark unlisted;          // the first line that may yet be listed, as context
  uint64_t lines_owed = 0;
  // A document is known by the offset at which its record ends, and the file by 0.
  uint64_t last_document = 0;
  uint64_t last_artifact = 0;
  uint64_t matches_in_artifact = 0;
  uint64_t matches_in_file = 0;
};

struct FoundLine {
  const Input* input = nullptr;
  const Process* process = nullptr;  // with `record`, null outside the records of a TORCH_TRACE log
  const Record* record = nullptr;
  Mark mark;
  std::string_view text;  // without the tab that leads a payload's line
  bool is_in_artifact = false;
  bool is_match = false;  // or else context

  uint64_t number() const { return is_in_artifact ? mark.payload_lines + 1 : mark.line; }
  uint64_t document() const { return is_in_artifact ? record->offset + record->size : 0; }
};

// Returns false to end the slice, which may still bring the rest of a match's context.
using LineVisitor = std::function<bool(const FoundLine&)>;

struct Progress {
  uint64_t searched_bytes = 0;
  uint64_t bytes = 0;
  bool is_complete = false;
};

// Moves `cursor` on by about `bytes`, and visits the lines of `processes` that are found, in order.
Progress scan(const Log& log, const Processes& processes, Pattern& pattern,
              const ScanOptions& options, uint64_t bytes, Cursor& cursor, const LineVisitor& visit);

}  // namespace tlview::search
