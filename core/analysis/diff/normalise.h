#pragma once

#include <string>
#include <string_view>

namespace tlview {

// Replaces with "…" what differs between two runs of one program: addresses and object ids, the
// folders of paths, line numbers, hashes, temporary and generated names, and measured times. Lines
// stay as they are divided. A file called `renamed` loses its name too.
std::string normalised(std::string_view text, std::string_view renamed = {});

}  // namespace tlview
