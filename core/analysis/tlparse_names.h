#pragma once

#include <string_view>

#include "model/log.h"

namespace tlview {

// The artifact that tlparse writes to `path`, such as -_0_0_0/dynamo_output_graph_3.txt, or null.
const Record* find_by_tlparse_name(const Process& process, std::string_view path);

}  // namespace tlview
