#pragma once

#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// Sixteen bytes at a time, the width that x86-64, ARM and WebAssembly all have.
namespace tlview::simd {

constexpr size_t kWidth = 16;

constexpr uint32_t kAllLanes = 0xFFFF;

// Comparing gives -1 in the lanes where it holds and 0 in the others.
using Bytes = signed char __attribute__((vector_size(kWidth)));

inline Bytes load(const char* at) {
  Bytes bytes;
  std::memcpy(&bytes, at, kWidth);
  return bytes;
}

// One bit for each lane of a comparison, the first byte lowest.
inline uint32_t bits(Bytes lanes) {
#if defined(__SSE2__)
  return static_cast<uint32_t>(_mm_movemask_epi8(reinterpret_cast<__m128i>(lanes)));
#elif defined(__wasm_simd128__)
  return wasm_i8x16_bitmask(reinterpret_cast<v128_t>(lanes));
#else
  uint64_t halves[2];
  std::memcpy(halves, &lanes, kWidth);
  const auto gather = [](uint64_t half) {
    return static_cast<uint32_t>((half & 0x8080808080808080U) * 0x0002040810204081U >> 56U);
  };
  return gather(halves[0]) | gather(halves[1]) << 8U;
#endif
}

// Whether a comparison holds anywhere in the four vectors from `at`.
template <typename Compare>
[[gnu::always_inline]] inline bool any_of_four(size_t at, const Compare& compare) {
  return bits(compare(at) | compare(at + kWidth) | compare(at + 2 * kWidth) |
              compare(at + 3 * kWidth)) != 0;
}

inline Bytes subtract_wrapping(Bytes left, Bytes right) {
  using Unsigned = unsigned char __attribute__((vector_size(kWidth)));
  return reinterpret_cast<Bytes>(reinterpret_cast<Unsigned>(left) -
                                 reinterpret_cast<Unsigned>(right));
}

// The subtraction takes the ten digits to the ten lowest values, which one comparison finds.
inline Bytes digits(Bytes bytes) {
  constexpr signed char kShift = '0' - 128;
  constexpr signed char kAboveDigits = -128 + 10;
  return subtract_wrapping(bytes, Bytes{} + kShift) < kAboveDigits;
}

// The sum of the lanes, read as unsigned.
inline uint32_t sum(Bytes lanes) {
  uint32_t total = 0;
  for (size_t lane = 0; lane < kWidth; ++lane) total += static_cast<unsigned char>(lanes[lane]);
  return total;
}

}  // namespace tlview::simd
