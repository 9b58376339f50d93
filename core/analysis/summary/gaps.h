#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/common/analyses.h"
#include "store/log.h"

namespace tlview {

// A question that the log has nothing on, and was not known to be recording.
struct Gap {
  std::string_view view;
  std::string message;
  std::string_view option;  // of TORCH_LOGS; empty where only TORCH_TRACE would do
};

// Whether every one of them recorded it.
bool all_logged(const Processes& processes, Topic topic);

// `view` is the name of a view, and of its command.
std::optional<Gap> gap_in(Analyses& analyses, std::string_view view);
std::vector<Gap> find_gaps(Analyses& analyses);

// What to keep in mind about the answers that there are.
std::vector<std::string> notes_on_gaps(Analyses& analyses);

}  // namespace tlview
