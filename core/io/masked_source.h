#pragma once

#include <memory>
#include <vector>

#include "io/source.h"

namespace tlview {

// Stretches of a text, in order and apart.
class Stretches {
 public:
  struct Stretch {
    uint64_t begin = 0;
    uint64_t end = 0;
  };

  // `begin` is not before that of the last one.
  void add(uint64_t begin, uint64_t end);
  // The others in a text of `size` bytes.
  Stretches inverse(uint64_t size) const;
  const std::vector<Stretch>& all() const { return all_; }

 private:
  std::vector<Stretch> all_;
};

// `text` with spaces in place of what is hidden. Offsets and line numbers stay as they are.
std::shared_ptr<Source> make_masked_source(std::shared_ptr<Source> text, Stretches hidden);

}  // namespace tlview
