#pragma once

#include <array>
#include <span>
#include <vector>

namespace tlview {

// Room to read a file into, aligned to a page. A large allocation is 16 bytes past one, and AMD's
// processors then take five times as long over the kernel's copy.
class PageBuffer {
 public:
  // It keeps its bytes, and never shrinks.
  std::span<char> of_size(size_t size) {
    if (size >= pages_.size() * kPageBytes) pages_.resize(size / kPageBytes + 1);
    return {reinterpret_cast<char*>(pages_.data()), size};
  }

 private:
  static constexpr size_t kPageBytes = 4096;
  struct alignas(kPageBytes) Page {
    std::array<char, kPageBytes> bytes;
  };

  std::vector<Page> pages_;
};

}  // namespace tlview
