#pragma once

#include <memory>

#include "io/decoder.h"
#include "io/streamed_source.h"

namespace tlview {

// For a decoder that cannot be copied, as zstd's and xz's cannot. Its output is deflated again in
// blocks, which are kept in memory, so that reaching any byte takes one block's work.
std::shared_ptr<StreamedSource> make_repacked_source(std::unique_ptr<OnePassDecoder> decoder);

}  // namespace tlview
