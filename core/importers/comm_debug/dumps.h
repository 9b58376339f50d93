#pragma once

#include "io/source.h"
#include "store/log.h"

namespace tlview::comm_debug {

bool is_table_heading(std::string_view text);
bool is_table(std::string_view head);

// Reads the tables that one or more ranks printed, with any other output around them.
std::unique_ptr<ChunkSink> open_table(Log& log, Input& input);

// Where a dump would begin, after any title or fence; kNotFound if nowhere.
size_t likely_dump_start(std::string_view head);
bool is_json_dump(std::string_view head);

// Reads one dump, or several in a row. Most of a large one is copies, so it is never held whole.
std::unique_ptr<ChunkSink> open_json_dump(Log& log, Input& input, std::string_view head);

}  // namespace tlview::comm_debug
