#pragma once

#include "io/source.h"
#include "store/log.h"

namespace tlview::comm_debug {

bool is_table_heading(std::string_view text);
bool is_table(std::string_view head);

// Reads the tables that one or more ranks printed, with any other output around them.
std::unique_ptr<ChunkSink> open_table(Log& log, Input& input);

}  // namespace tlview::comm_debug
