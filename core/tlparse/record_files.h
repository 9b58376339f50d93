#pragma once

#include <string>

#include "tlparse/contents.h"

namespace tlview::tlparse {

// Writes the file or page of one record, if it gets one, and lists it. Returns the path at which
// its payload can be read as it was logged, if it has one.
std::string write_record(const Context& context, const Visited& visited, Contents& contents,
                         Folder& folder);

}  // namespace tlview::tlparse
