#pragma once

#include <string>
#include <vector>

#include "cli/runs/run.h"
#include "cli/system/descriptor.h"

// The runs that tlview recorded. There is no index to damage: each run has a directory that only
// its recorder writes to, and the list is whichever directories there are.
namespace tlview::cli {

// run.json is in a recorded run's directory: see docs/reference/recording.md. It is replaced in one
// step, so that a reader finds the old one or the new.
Status write_run_file(const std::string& directory, const Run& run);

Result<std::string> store_directory();

struct Recording {
  std::string directory;
  Run run;
  // The command inherits it, so the run counts as under way even if tlview is killed.
  Descriptor lock;
};

Result<Recording> begin_recording(std::vector<std::string> command);

// In no order.
Result<std::vector<Run>> recorded_runs();

Status remove_recorded_run(const Run& run);

}  // namespace tlview::cli
