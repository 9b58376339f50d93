#pragma once

#include "importers/importer.h"

namespace tlview::comm_debug {

// Reads CommDebugMode's JSON and its table. Each dump becomes a process.
std::unique_ptr<Importer> make_importer(Log& log);

}  // namespace tlview::comm_debug
