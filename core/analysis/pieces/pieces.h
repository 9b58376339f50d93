#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "analysis/artifacts/artifacts.h"
#include "base/fields.h"

namespace tlview {

// A part of a graph that was compiled apart from the rest.
struct Piece {
  enum class Splitter : uint8_t { kVllm, kDdp, kRegional };

  // vLLM compiles a piece once for each range of token counts. The others have one, with no range.
  struct Variant {
    std::optional<int64_t> first_size;
    std::optional<int64_t> last_size;
    std::vector<Artifact> artifacts;

    // "size 8", "sizes 1 to 2048", or nothing.
    std::string range() const;
  };

  Splitter splitter = Splitter::kRegional;
  std::string name;
  std::string model;  // which of a server's models, where vLLM says
  const Compile* compile = nullptr;
  std::vector<Variant> variants;  // by range

  // "submod_2, sizes 1 to 2048".
  std::string title(const Variant& variant) const;
};

constexpr auto names_of(Piece::Splitter) { return std::array{"vllm", "ddp", "regional"}; }

bool has_pieces(const Processes& processes);
// Process by process, in the order of their first artifacts.
std::vector<Piece> find_pieces(const Processes& processes);

}  // namespace tlview
