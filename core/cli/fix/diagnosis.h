#pragma once

#include <string>

#include "cli/system/programs.h"
#include "fix/execution.h"

// Reads what a run of `tlview fix` has left in its folder.
namespace tlview::cli {

inline std::string trace_folder_of(const fix::Execution& run) { return run.name + "/trace"; }
inline std::string errors_file_of(const fix::Execution& run) { return run.name + "/errors.txt"; }

// Gives it its findings and its counts.
Status diagnose(fix::Execution& execution);

// A sentence on how a run failed.
std::string last_words(const fix::Execution& execution, Ending ending);

}  // namespace tlview::cli
