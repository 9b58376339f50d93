#pragma once

#include <memory>

#include "importers/importer.h"

namespace tlview {

// A sink that looks at the start of a file, puts in the decoders it needs, and hands the text to
// the importer that it fits best. `input.source` becomes that text. Each file in an archive
// becomes another of the log's inputs, named as if the archive were a folder.
std::unique_ptr<ChunkSink> make_intake(Log& log, Input& input);

}  // namespace tlview
