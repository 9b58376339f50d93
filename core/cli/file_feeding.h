#pragma once

#include <cstdio>
#include <functional>
#include <string>

#include "io/source.h"

namespace tlview::cli {

// Takes each chunk in turn, the last being short or empty. False if it wants no more.
using TakeChunk = std::function<Result<bool>(std::string_view)>;

// Reads `file` to its end. With more than one thread, and a sink that has scouts, the others open
// `path` too: each reads and scouts a chunk by itself, and then waits for its turn to pass it on.
Status feed_file(std::FILE* file, const std::string& path, ChunkSink& sink, size_t threads,
                 const TakeChunk& take);

}  // namespace tlview::cli
