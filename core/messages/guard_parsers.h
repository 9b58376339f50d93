#pragma once

#include <string_view>
#include <vector>

#include "messages/brackets.h"
#include "messages/guard.h"

// The families that parse_guard tries in turn. Each takes a check whose sources are readable, and
// returns nothing if it is not of the family.
namespace tlview {

std::vector<Guard> parse_tensor_guard(std::string_view check);
std::vector<Guard> parse_state_guard(std::string_view check);
std::vector<Guard> parse_object_guard(std::string_view check);
std::vector<Guard> parse_comparison_guard(std::string_view check);

// "<class 'torch.nn.parameter.Parameter'>" is "Parameter".
std::optional<std::string> class_name(std::string_view repr);

inline std::vector<Guard> one_guard(Guard::Kind kind, std::string_view source,
                                    std::string_view aspect = {},
                                    std::optional<std::string_view> expected = {},
                                    std::optional<std::string_view> actual = {}) {
  return {{kind, std::string(source), std::string(aspect), std::optional<std::string>(expected),
           std::optional<std::string>(actual)}};
}

}  // namespace tlview
