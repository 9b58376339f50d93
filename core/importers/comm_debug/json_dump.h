#pragma once

#include "io/source.h"
#include "model/log.h"

namespace tlview::comm_debug {

bool is_json_dump(std::string_view head);

// Reads one dump, or several in a row. Most of a large one is copies, so it is never held whole.
std::unique_ptr<ChunkSink> open_json_dump(Log& log, Input& input);

}  // namespace tlview::comm_debug
