#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fields.h"

namespace tlview {

// What one guard demands of one value. The same text serves as a line of the guard tree and, once
// the guard has failed, as the reason for a recompile.
struct Guard {
  enum class Kind : uint8_t {
    // Of a tensor.
    kSize,
    kStride,
    kRank,
    kDtype,
    kDevice,
    kRequiresGrad,
    kInference,
    kMarking,
    // Of symbolic sizes and numbers.
    kRange,
    kRelation,
    // Of a Python value.
    kConstant,
    kLength,
    kDictKeys,
    kMembership,
    kAttribute,
    kHooks,
    kType,
    kIdentity,
    kFunction,
    kAliasing,
    kDeallocated,
    // Of the whole process.
    kGradMode,
    kAutocast,
    kGlobalState,
    kBackend,

    kRaw,
  };

  Kind kind = Kind::kRaw;
  std::string source;  // as the user would write it
  // Which part of it: a dimension, a key, an attribute, a second source or the name of a setting.
  std::string aspect;
  std::optional<std::string> expected;
  std::optional<std::string> actual;  // where a failure says what it found

  bool is_of_tensor() const { return kind <= Kind::kMarking; }
  bool is_symbolic() const { return kind == Kind::kRange || kind == Kind::kRelation; }
  bool is_of_process() const { return kind >= Kind::kGradMode && kind <= Kind::kBackend; }
};

// Digests store these.
constexpr auto names_of(Guard::Kind) {
  return std::array{"size",
                    "stride",
                    "rank",
                    "dtype",
                    "device",
                    "requires_grad",
                    "inference_tensor",
                    "marking",
                    "range",
                    "relation",
                    "constant",
                    "length",
                    "dict_keys",
                    "membership",
                    "attribute",
                    "hooks",
                    "type",
                    "identity",
                    "function",
                    "aliasing",
                    "deallocated",
                    "grad_mode",
                    "autocast",
                    "global_state",
                    "backend",
                    "raw"};
}
static_assert(name_of(Guard::Kind::kRaw) == "raw");

// Never empty: what is not understood is one kRaw. A whole tensor's check gives one for each part.
std::vector<Guard> parse_guard(std::string_view check);

}  // namespace tlview
