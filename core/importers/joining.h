#pragma once

#include "store/log.h"

namespace tlview {

// Importers make a process of what each one wrote to each file. This joins those that are one
// process in several formats, and puts the leading format's first.
void join_processes(Log& log);

}  // namespace tlview
