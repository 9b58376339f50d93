#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/common/analyses.h"
#include "base/fields.h"

namespace tlview {

struct Gap {
  TL_OBJECT(Gap, "A question that the log was not recording, so that an empty list says nothing.");
  TL_FIELD(Text, view);
  TL_FIELD(Text, message);
  TL_FIELD(TextOrNull, option, "Of TORCH_LOGS. Null where only TORCH_TRACE would do.");
};

// Whether every one of them recorded it.
bool all_logged(const Processes& processes, Topic topic);

// `view` is the name of a view, and of its command.
std::optional<Gap> gap_in(Analyses& analyses, std::string_view view);
std::vector<Gap> find_gaps(Analyses& analyses);

// What to keep in mind about the answers that there are.
std::vector<std::string> notes_on_gaps(Analyses& analyses);

}  // namespace tlview
