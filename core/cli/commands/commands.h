#pragma once

#include "cli/command.h"

namespace tlview::cli {

Command summary_command();
Command breaks_command();
Command compiles_command();
Command ls_command();
Command cat_command();

}  // namespace tlview::cli
