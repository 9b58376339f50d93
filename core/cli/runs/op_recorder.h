#pragma once

#include <string>

#include "cli/system/scratch_directory.h"

namespace tlview::cli {

// Unpacks the Python recorder, and sets the variables that make the Python programs started from
// now on record `ops` into `directory`. They need the result to last for as long as they run.
Result<ScratchDirectory> arm_op_recorder(const std::string& ops, const std::string& directory);

}  // namespace tlview::cli
