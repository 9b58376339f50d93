#pragma once

#include <functional>

#include "analysis/common/analyses.h"

namespace tlview::redact {

struct InputLine {
  std::string_view text;
  uint32_t number = 0;
  uint64_t offset = 0;
};

// The inputs that the selected processes come from.
std::vector<const Input*> selected_inputs(const Analyses& analyses);

// Feeds `output`, if there is one, what `rewrite` makes of each line. False once it wants no more.
bool rewrite_lines(const Input& input, ChunkSink* output,
                   const std::function<std::string(const InputLine&)>& rewrite);

}  // namespace tlview::redact
