#pragma once

#include <memory>
#include <string_view>

#include "io/decoder.h"

namespace tlview {

// pzstd starts with a frame that decoders skip.
inline bool is_zstd(std::string_view head) {
  return head.starts_with("\x28\xB5\x2F\xFD") || head.starts_with("\x50\x2A\x4D\x18");
}

// Reads every frame of the file.
std::unique_ptr<OnePassDecoder> make_zstd_decoder();

}  // namespace tlview
