#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>

#include "base/fields.h"

namespace tlview {

// PyTorch's name for one compile: which function, and its how-manyth compile.
struct CompileId {
  TL_OBJECT(CompileId);
  TL_FIELD(std::optional<uint32_t>, autograd);  // compiled autograd's capture
  TL_FIELD(std::optional<uint32_t>, frame);
  TL_FIELD(std::optional<uint32_t>, number);

  auto operator<=>(const CompileId&) const = default;
  explicit operator bool() const { return autograd || frame || number; }

  // "0/1", "!0/1/0" or "!0".
  std::string text() const;
};

// The number, or "-" for one that is missing.
std::string id_part(std::optional<uint32_t> part);

}  // namespace tlview
