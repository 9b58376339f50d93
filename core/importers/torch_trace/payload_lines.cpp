#include "importers/torch_trace/payload_lines.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/md5.h"
#include "base/simd.h"
#include "base/text.h"
#include "io/unicode.h"

namespace tlview::torch_trace {

PayloadLines measure_payload_lines(std::string_view lines) {
  constexpr size_t kBlock = 4 * simd::kWidth;
  constexpr size_t kBlocksPerSum = 255 / 4;  // before a lane of `newlines` could overflow

  const char* at = lines.data();
  const char* const end = at + lines.size();
  uint32_t count = 0;

  // Skip whole blocks in which every newline is followed by a tab.
  for (bool block_has_end = false; !block_has_end && static_cast<size_t>(end - at) > kBlock;) {
    simd::Bytes newlines{};
    size_t blocks = std::min(static_cast<size_t>(end - at - 1) / kBlock, kBlocksPerSum);
    for (; blocks != 0; --blocks, at += kBlock) {
      simd::Bytes in_block{};
      simd::Bytes ends{};
#pragma GCC unroll 4
      for (size_t i = 0; i < kBlock; i += simd::kWidth) {
        const simd::Bytes newline = simd::load(at + i) == '\n';
        in_block += newline;
        ends |= newline & ~(simd::load(at + i + 1) == '\t');
      }
      block_has_end = simd::bits(ends) != 0;
      if (block_has_end) break;
      newlines = simd::subtract_wrapping(newlines, in_block);
    }
    count += simd::sum(newlines);
  }

  do {
    at += find_text({at, end}, "\n") + 1;
    ++count;
  } while (at != end && *at == '\t');
  return {static_cast<size_t>(at - lines.data()), count};
}

std::string decode_payload(std::string lines) {
  // In place: the payload is always shorter than its lines.
  size_t size = 0;
  bool first = true;
  for (std::string_view rest = lines; !rest.empty();) {
    std::string_view line = take_line(rest);
    if (!consume(line, "\t")) continue;
    if (!first) lines[size++] = '\n';
    first = false;
    std::memmove(lines.data() + size, line.data(), line.size());
    size += line.size();
  }
  lines.resize(size);
  return lines;
}

std::string as_logged(std::string payload, std::string_view checksum) {
  if (is_utf8(payload)) return payload;
  std::string mended = with_legacy_bytes_as_utf8(payload);
  return md5_hex(mended) == checksum ? std::move(mended) : std::move(payload);
}

}  // namespace tlview::torch_trace
