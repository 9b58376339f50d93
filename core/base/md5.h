#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace tlview {

// MD5 (RFC 1321), the checksum that PyTorch gives each payload. Not for secrets.
class Md5 {
 public:
  Md5& add(std::string_view bytes);
  // Lower-case hex of what was added so far; more can be added afterwards.
  std::string hex() const;

 private:
  static constexpr size_t kBlockBytes = 64;

  void mix(const char* block);

  std::array<uint32_t, 4> state_ = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
  std::array<char, kBlockBytes> pending_{};
  uint64_t length_ = 0;
};

inline std::string md5_hex(std::string_view bytes) { return Md5().add(bytes).hex(); }

}  // namespace tlview
