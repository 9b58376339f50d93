#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

}  // namespace tlview
