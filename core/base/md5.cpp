#include "base/md5.h"

#include <bit>
#include <cmath>
#include <cstring>

#include "base/text.h"

namespace tlview {
namespace {

static_assert(std::endian::native == std::endian::little, "words are read in place");

std::array<uint32_t, 64> make_sines() {
  std::array<uint32_t, 64> sines{};
  for (size_t i = 0; i < sines.size(); ++i) {
    sines[i] = static_cast<uint32_t>(std::abs(std::sin(static_cast<double>(i + 1))) * 0x1p32);
  }
  return sines;
}

constexpr std::array<std::array<int, 4>, 4> kRotations = {
    {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}};

}  // namespace

void Md5::mix(const char* block) {
  static const std::array<uint32_t, 64> kSines = make_sines();
  std::array<uint32_t, 16> words{};
  std::memcpy(words.data(), block, kBlockBytes);
  auto [a, b, c, d] = state_;
#pragma GCC unroll 64
  for (size_t i = 0; i < 64; ++i) {
    const size_t round = i / 16;
    const std::array<uint32_t, 4> mixed = {d ^ (b & (c ^ d)), c ^ (d & (b ^ c)), b ^ c ^ d,
                                           c ^ (b | ~d)};
    const std::array<size_t, 4> word = {i, 5 * i + 1, 3 * i + 5, 7 * i};
    const uint32_t sum = a + kSines[i] + words[word[round] % 16] + mixed[round];
    a = d;
    d = c;
    c = b;
    b += std::rotl(sum, kRotations[round][i % 4]);
  }
  state_ = {state_[0] + a, state_[1] + b, state_[2] + c, state_[3] + d};
}

Md5& Md5::add(std::string_view bytes) {
  while (!bytes.empty()) {
    const size_t filled = length_ % kBlockBytes;
    const size_t taken = bytes.copy(pending_.data() + filled, kBlockBytes - filled);
    bytes.remove_prefix(taken);
    length_ += taken;
    if (filled + taken == kBlockBytes) mix(pending_.data());
  }
  return *this;
}

std::string Md5::hex() const {
  std::string padding = "\x80";
  padding.append((2 * kBlockBytes - 9 - length_ % kBlockBytes) % kBlockBytes, '\0');
  for (unsigned shift = 0; shift < 64; shift += 8) {
    padding += static_cast<char>(length_ * 8 >> shift);
  }
  Md5 finished = *this;
  finished.add(padding);

  std::string text;
  for (const uint32_t word : finished.state_) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
      text += hex_digit(word >> (shift + 4));
      text += hex_digit(word >> shift);
    }
  }
  return text;
}

}  // namespace tlview
