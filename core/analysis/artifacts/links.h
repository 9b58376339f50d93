#pragma once

#include <vector>

#include "store/facts.h"

namespace tlview {

// In log order. For `compile`, null stands for the records outside any.
std::vector<LoggedLink> find_links(const Process& process, const Compile* compile);

}  // namespace tlview
