#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/runs/run.h"

namespace tlview::cli {

// Those recorded and those in $TORCH_TRACE, newest first.
Result<std::vector<Run>> list_runs();

Result<Run> find_run(std::span<const Run> runs, const std::string& id);

// A table, its rows numbered from 1 if the user is to choose among them.
std::string render_runs(std::span<const Run> runs, bool numbered);

}  // namespace tlview::cli
