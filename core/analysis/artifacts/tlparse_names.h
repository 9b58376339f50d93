#pragma once

#include <string_view>

#include "store/log.h"

namespace tlview {

// By how much such a record advances the counter in tlparse's file names.
uint32_t tlparse_numbers_for(const RecordType& type);

// "-_0_1_0".
std::string tlparse_directory(const CompileId& id, std::optional<uint32_t> attempt);

// The artifact that tlparse writes to `path`, such as -_0_0_0/dynamo_output_graph_3.txt, or null.
const Record* find_by_tlparse_name(const Process& process, std::string_view path);

}  // namespace tlview
