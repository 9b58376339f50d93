#pragma once

#include <memory>
#include <string_view>

#include "io/decoder.h"

namespace tlview {

// Whether it is the start of a saved Jupyter notebook.
bool is_notebook(std::string_view head);

// Gives what the cells printed and raised, in order, and nothing of their source.
std::unique_ptr<Decoder> make_notebook_decoder();

}  // namespace tlview
