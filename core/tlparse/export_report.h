#pragma once

#include "tlparse/context.h"

namespace tlview::tlparse {

// The report of torch.export: its issues, a page for each guard, and the exported programs.
void write_export_report(const Context& context, const Processes& processes, Folder& folder);

}  // namespace tlview::tlparse
