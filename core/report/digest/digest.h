#pragma once

#include "analysis/common/analyses.h"
#include "base/result.h"
#include "io/source.h"

namespace tlview::digest {

// Writes the index and the facts of the processes, packed with gzip.
Status write_digest(Analyses& analyses, ChunkSink& output);

}  // namespace tlview::digest
