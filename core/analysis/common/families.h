#pragma once

#include <vector>

#include "store/log.h"

namespace tlview {

// A graph break makes Dynamo compile the rest of a function, and the functions that it calls, as
// frames of their own. This traces each frame back to the one that the user compiled.
class Families {
 public:
  explicit Families(const Process& process);

  // The first compile of that frame.
  const Compile& head_of(const Compile& compile) const { return *heads_[compile.index]; }

 private:
  std::vector<const Compile*> heads_;
};

}  // namespace tlview
