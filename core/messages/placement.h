#pragma once

#include <string_view>
#include <vector>

// DTensor's account of how a tensor is spread over devices.
namespace tlview {

// The items of a Python list or tuple, as written.
std::vector<std::string_view> split_items(std::string_view list);

// What one dimension of the mesh does with a tensor.
struct Placement {
  enum class Kind : uint8_t { kShard, kReplicate, kPartial, kUnknown };

  Kind kind = Kind::kUnknown;
  std::string_view text;
  int32_t dimension = 0;    // of the tensor, for a shard
  bool is_strided = false;  // it cuts up what the later dimensions of the mesh have cut
};

// "(Shard(dim=0), Replicate())"
std::vector<Placement> parse_placements(std::string_view text);
// "torch.Size([4, 8])"
std::vector<uint64_t> parse_shape(std::string_view text);

struct Mesh {
  struct Dimension {
    std::string_view name;  // may be empty
    uint32_t size = 0;
  };

  std::vector<Dimension> dimensions;
  std::string_view device;

  // Older releases print the nested list of ranks, and newer ones its shape.
  static Mesh parse(std::string_view text);
};

}  // namespace tlview
