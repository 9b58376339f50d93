#pragma once

#include <functional>
#include <string>
#include <vector>

#include "importers/torch_logs/line.h"
#include "store/log.h"

namespace tlview::redact {

// One of PyTorch's messages, or an unbroken run of the program's output.
struct Passage {
  struct Position {
    uint64_t offset = 0;
    uint32_t line = 0;
  };

  torch_logs::Line first;  // without its text; its views are of `marks`
  std::string marks;
  std::string text;
  std::vector<Position> positions;  // of each line of the text
  uint32_t stream = 0;
  bool is_output = false;
  bool is_continued = false;  // the rest of one that took too long to hold back
};

// Visits an input's messages in the order that they begin, and ends as for_each_line does. It holds
// a few megabytes at most.
bool for_each_passage(const Input& input, const std::function<bool(const Passage&)>& visit);

}  // namespace tlview::redact
