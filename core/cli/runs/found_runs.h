#pragma once

#include <string>
#include <vector>

#include "cli/runs/run.h"

namespace tlview::cli {

// The logs that PyTorch wrote to a directory, as runs. Nothing says which ranks ran together, so
// files of different ranks that ended at about the same time are taken for one run.
std::vector<Run> runs_found_in(const std::string& directory);

}  // namespace tlview::cli
