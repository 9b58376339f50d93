#pragma once

#include <memory>
#include <string_view>

#include "io/decoder.h"

namespace tlview {

inline bool is_gzip(std::string_view head) { return head.starts_with("\x1f\x8b"); }

// Reads every member of the file, as `gzip -d` does.
std::unique_ptr<Decoder> make_gzip_decoder();
// For a file in a zip.
std::unique_ptr<Decoder> make_deflate_decoder();

}  // namespace tlview
