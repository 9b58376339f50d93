#pragma once

#include "analysis/common/analyses.h"
#include "base/result.h"
#include "io/source.h"

namespace tlview::digest {

// Reduces the processes to what their findings and the comparison of ranks rest on, and writes
// that, packed with gzip.
Status write_digest(Analyses& analyses, ChunkSink& output);

}  // namespace tlview::digest
