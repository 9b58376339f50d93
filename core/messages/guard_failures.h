#pragma once

#include <string_view>
#include <vector>

#include "base/string_pool.h"
#include "store/compile.h"

namespace tlview {

// Splits off the id in "0/1: tensor 'x' size mismatch ...".
GuardFailure parse_guard_failure(std::string_view reason);

// Reads a JSON array of reasons, or the bare text of a single one.
std::vector<GuardFailure> read_guard_failures(std::string_view payload, StringPool& strings);

}  // namespace tlview
