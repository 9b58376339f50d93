#pragma once

#include <string_view>

#include "base/string_pool.h"
#include "store/facts.h"

namespace tlview {

// From the JSON of a lookup, or the sentence that console output has in its place.
CacheOutcome parse_cache_outcome(std::string_view text, StringPool& strings);

}  // namespace tlview
