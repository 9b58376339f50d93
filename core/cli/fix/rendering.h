#pragma once

#include <string>

#include "fix/report.h"

namespace tlview::cli {

// "tensor-branch at train.py:12: kept".
std::string render_trial_briefly(const fix::Trial& trial);
std::string render_fix(const fix::Fix& fix);

}  // namespace tlview::cli
