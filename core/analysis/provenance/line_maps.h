#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/provenance/outputs.h"

namespace tlview {

// From a line of one text to the related lines of another, counted from 1.
using LineMap = std::map<uint32_t, std::vector<uint32_t>>;

// The node map as tlparse's provenance pages hold it.
struct LineMaps {
  LineMap pre_to_post;
  LineMap post_to_pre;
  LineMap python_to_post;
  LineMap post_to_python;
  LineMap cpp_to_post;
  LineMap post_to_cpp;
};

// The part of generated code whose lines the maps count: from the comment with its AOT ID, or else
// from its first line that is not empty.
std::string_view numbered_code(std::string_view code);

// Nothing without a readable node map.
std::optional<LineMaps> map_lines(const ProvenanceTexts& texts);

}  // namespace tlview
