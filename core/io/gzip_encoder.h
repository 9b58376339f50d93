#pragma once

#include <memory>

#include "io/source.h"

namespace tlview {

// A sink that packs what it is fed into `output`. Finishing it does not finish `output`.
std::unique_ptr<ChunkSink> make_gzip_encoder(ChunkSink& output);

}  // namespace tlview
