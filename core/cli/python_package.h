#pragma once

#include <string>

#include "base/result.h"
#include "cli/system/scratch_directory.h"

namespace tlview::cli {

// Unpacks the Python package that the binary carries into `scratch`, and gives its folder there.
// The Python programs started from now on run its start-up code, so it must outlast them.
Result<std::string> unpack_package(const ScratchDirectory& scratch);

}  // namespace tlview::cli
