#pragma once

#include <vector>

#include "store/log.h"

namespace tlview {

// The few of a compile's hundred metrics that are worth a glance, labelled and formatted.
std::vector<Field> highlights_of(const Compile& compile);

}  // namespace tlview
