#pragma once

#include <string>

#include "guide/setting.h"

// The two ways to apply a valid setting.
namespace tlview::guide {

std::string shell_line(const Setting& setting);

// Python that leaves logging in the same state, for a program that has imported torch.
std::string set_logs_call(const Setting& setting);

}  // namespace tlview::guide
