#pragma once

#include "importers/importer.h"

namespace tlview::xla {

// Reads the text that PyTorch/XLA and Lazy Tensor Core write, in any mixture.
std::unique_ptr<Importer> make_importer(Log& log);

}  // namespace tlview::xla
