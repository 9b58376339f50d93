#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/provenance/outputs.h"

namespace tlview {

// Inductor's record of which nodes became which, and of the kernel that each ended up in.
struct NodeMap {
  struct Entry {
    std::string name;
    std::vector<std::string> related;
  };
  using Relation = std::vector<Entry>;  // in the order of the log

  Relation pre_to_post;
  Relation post_to_pre;
  Relation kernel_to_post;
  Relation post_to_kernel;

  // Nothing unless the text is a JSON object.
  static std::optional<NodeMap> parse(std::string_view json);
};

// How the map names one call of a kernel: "ns::kernel:3" is handle 3 of `ns::kernel`. Before
// PyTorch 2.9 there are no handles, and a key stands for every call.
struct KernelKey {
  std::string_view name;
  std::optional<uint32_t> handle;

  static KernelKey parse(std::string_view key);
};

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
