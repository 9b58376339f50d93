#pragma once

#include <string>
#include <vector>

#include "base/fields.h"
#include "messages/placement.h"

namespace tlview {

struct Cut {
  TL_OBJECT(Cut, "One of `count` equal pieces along a dimension of the tensor.");
  TL_FIELD(uint32_t, dimension);
  TL_FIELD(uint64_t, index);
  TL_FIELD(uint64_t, count);
};

// Its `slice` is like "[0:2, :]", if the shape is known.
struct MeshDevice {
  TL_OBJECT(MeshDevice);
  TL_FIELD(std::vector<uint32_t>, coordinates);
  TL_FIELD(std::vector<Cut>, cuts);
  TL_FIELD(TextOrNull, slice);
};

// Which piece of a tensor each device of a mesh holds.
struct Layout {
  Mesh mesh;
  std::vector<std::string> sentences;  // one for each dimension of the mesh
  std::vector<MeshDevice> devices;     // only the first few along each dimension of a large mesh
  bool is_partial = false;             // each holds a term, and their reduction is the value
  bool is_size_known = true;           // of the mesh; else it is drawn two wide

  // `mesh` and `shape` may be empty, as they are for a parameter.
  static Layout of(std::string_view placements, std::string_view mesh, std::string_view shape);
};

}  // namespace tlview
