#pragma once

#include <string>
#include <vector>

#include "base/string_map.h"
#include "store/record_reader.h"

namespace tlview::torch_logs {

// A specialisation's message names neither its source nor its line. Its symbol's does the one, and
// a guard beside it the other.
class Specialisations {
 public:
  // Takes every shape event in order. Each must stay where it is, since a later one may complete
  // it.
  void complete(ShapeEvent& event);

 private:
  StringMap<std::vector<std::string>> symbol_sources_;
  const ShapeEvent* last_guard_ = nullptr;
  std::vector<ShapeEvent*> unplaced_;
};

}  // namespace tlview::torch_logs
