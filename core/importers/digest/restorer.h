#pragma once

#include <span>

#include "importers/digest/layout.h"

namespace tlview::digest {

// Puts all the entries of one digest into the store, where they stand for the logs that they came
// from. Adds nothing, and returns false, if they do not fit together.
bool restore(std::span<Entry> entries, const Input& digest, Log& log);

}  // namespace tlview::digest
