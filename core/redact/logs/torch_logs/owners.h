#pragma once

#include <vector>

#include "redact/logs/torch_logs/passages.h"

namespace tlview::redact {

// Ties one input's messages, taken in order, to what the importer made of them.
class Owners {
 public:
  struct Owner {
    const Process* process = nullptr;  // null if any of several may have written it
    const Record* record = nullptr;
  };

  Owners(const Log& log, const Input& input);

  const Processes& processes() const { return processes_; }
  Owner of(const Passage& passage);
  // Of a record that begins at `offset`, if one does.
  Owner at(uint64_t offset) const;

 private:
  const Process* by_marks(const torch_logs::Line& line) const;

  Processes processes_;
  std::vector<Owner> records_;  // by offset
  Processes by_stream_;
};

}  // namespace tlview::redact
