#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/json_reader.h"

namespace tlview {

// What went into a cache key: the graph, the inputs, each setting and so on.
class CacheKey {
 public:
  struct Difference {
    std::string name;       // "epilogue_fusion", "shape"
    std::string component;  // "inductor_config[epilogue_fusion]", "example_inputs[0]"
    std::optional<std::string> was;
    std::optional<std::string> now;
  };

  // Enough of a key to find its closest match, at a hundredth of the size.
  struct Sketch {
    uint64_t graph = 0;
    std::vector<uint64_t> components;  // sorted

    size_t distance_to(const Sketch& other) const;
  };

  // Takes the lines "[hash] name: value".
  explicit CacheKey(JsonValue components);

  bool empty() const { return components_.empty(); }
  bool is_backward() const;
  Sketch sketch() const;
  // Leaves out what differs only because something else does.
  std::vector<Difference> differences_from(const CacheKey& earlier) const;

 private:
  struct Component {
    std::string hash;
    std::string value;
  };

  std::map<std::string, Component> components_;
};

}  // namespace tlview
