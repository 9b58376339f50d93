#pragma once

#include "importers/importer.h"

namespace tlview::op_trace {

// Reads what tlview's recorder writes. docs/op-trace-format.md describes it.
constexpr std::string_view kOpening = "{\"tlview_op_trace\":";

std::unique_ptr<Importer> make_importer(Log& log);

}  // namespace tlview::op_trace
