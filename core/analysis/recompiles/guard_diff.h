#pragma once

#include <vector>

#include "analysis/recompiles/cause.h"

namespace tlview {

// For a recompile that was logged without a reason: the first few values that the two compiles'
// guards demand differently.
std::vector<Cause> compare_guards(const Compile& earlier, const Compile& later);

}  // namespace tlview
