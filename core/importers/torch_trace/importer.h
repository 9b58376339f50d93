#pragma once

#include <memory>

#include "importers/importer.h"

// The structured log that TORCH_TRACE and TORCH_DTRACE write.
namespace tlview::torch_trace {

std::unique_ptr<Importer> make_importer(Log& log);

}  // namespace tlview::torch_trace
