#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "io/decoder.h"

// Bytes as the text files of a gist, which can hold nothing else. See
// docs/reference/gist-format.md.
namespace tlview {

constexpr size_t kGistVersion = 1;

// Part `number`, counted from 1, of `count`.
std::string write_gist_part(std::string_view bytes, size_t number, size_t count);

bool is_gist_part(std::string_view head);

// Reads the parts joined in order, and stops at one that is missing or damaged.
std::unique_ptr<Decoder> make_gist_decoder();

}  // namespace tlview
