#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/fields.h"
#include "base/json_reader.h"

namespace tlview {

// Its `name` is "epilogue_fusion" or "shape", and its `component` then
// "inductor_config[epilogue_fusion]" or "example_inputs[0]".
struct KeyDifference {
  TL_OBJECT(KeyDifference);
  TL_FIELD(Text, name);
  TL_FIELD(std::optional<Text>, was);
  TL_FIELD(std::optional<Text>, now);
  TL_FIELD(Text, component);
};

// What went into a cache key: the graph, the inputs, each setting and so on.
class CacheKey {
 public:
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
  std::vector<KeyDifference> differences_from(const CacheKey& earlier) const;

 private:
  struct Component {
    std::string hash;
    std::string value;
  };

  std::map<std::string, Component> components_;
};

}  // namespace tlview
