#pragma once

#include <string>

#include "cli/runs/run.h"

// run.json, in a recorded run's directory. See docs/recording.md.
namespace tlview::cli {

// Replaces the file in one step, so that a reader finds the old one or the new.
Status write_run_file(const std::string& directory, const Run& run);

// False, leaving `run` as it was, if the file is missing, damaged or of another version.
bool read_run_file(const std::string& directory, Run& run);

}  // namespace tlview::cli
