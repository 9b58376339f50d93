#pragma once

#include "importers/importer.h"

namespace tlview::torch_logs {

// Reads what a program printed under TORCH_LOGS, with whatever else is mixed in.
std::unique_ptr<Importer> make_importer(Log& log);

}  // namespace tlview::torch_logs
