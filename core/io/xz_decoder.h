#pragma once

#include <memory>
#include <string_view>

#include "io/decoder.h"

namespace tlview {

inline bool is_xz(std::string_view head) { return head.starts_with("\xFD\x37zXZ"); }

// Reads every stream of the file.
std::unique_ptr<OnePassDecoder> make_xz_decoder();

}  // namespace tlview
