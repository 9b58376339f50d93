#pragma once

#include <map>

#include "tlparse/context.h"

namespace tlview::tlparse {

// A report for each rank, and the files and the page that compare them.
void write_job_report(const Context& context, const std::map<uint32_t, Processes>& ranks,
                      Folder& folder);

}  // namespace tlview::tlparse
