#pragma once

#include "io/source.h"

namespace tlview {

// For a file of which a read costs far more than its bytes. Small reads share a window, which grows
// while they move on through the file. All files have the one, since a job has thousands.
class WindowedSource : public Source {
 public:
  Result<size_t> read(uint64_t offset, std::span<char> buffer) final;

 protected:
  explicit WindowedSource(size_t least_window_bytes);
  virtual Result<size_t> read_directly(uint64_t offset, std::span<char> buffer) = 0;

 private:
  uint64_t id_;
  size_t least_window_bytes_;
};

}  // namespace tlview
