#pragma once

#include <memory>
#include <string>

#include "tlparse/record_walk.h"

namespace tlview::tlparse {

// raw.jsonl: the table of strings, then each record with what its line's prefix said.
class RawJsonl {
 public:
  RawJsonl(const Context& context, const Processes& processes, Folder& folder);

  // `payload_path` may be empty.
  void add(const Visited& visited, std::string_view payload_path);
  void finish() { file_->finish(); }

 private:
  std::unique_ptr<ChunkSink> file_;
  int year_;  // a log has none
  std::string line_;
};

}  // namespace tlview::tlparse
