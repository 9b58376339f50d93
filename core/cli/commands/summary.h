#pragma once

#include "cli/report.h"

namespace tlview::cli {

Result<Exit> print_summary(OpenLog& log, const Arguments& arguments);

}  // namespace tlview::cli
