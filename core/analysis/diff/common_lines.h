#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace tlview {

// Positions at which two sequences are equal, ascending in both. Lines that each side has once are
// matched first, which keeps the blocks of a graph together, and Myers' search fills the gaps.
std::vector<std::pair<uint32_t, uint32_t>> common_lines(std::span<const uint32_t> was,
                                                        std::span<const uint32_t> now);

}  // namespace tlview
