#pragma once

#include <optional>
#include <string>

#include "store/module_tree.h"

// CommDebugMode's two forms, as tlview and PyTorch's own visualizer read them.
namespace tlview {

std::string write_json_dump(const ModuleTree& tree);
// A rank goes before each line, as a launcher would put it.
std::string write_table(const ModuleTree& tree, std::optional<uint32_t> rank);

}  // namespace tlview
