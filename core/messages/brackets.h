#pragma once

#include <string_view>
#include <vector>

// Takes apart what Python prints, minding its quotes and brackets.
namespace tlview {

// Where `token` first occurs outside quotes and brackets.
size_t find_outermost(std::string_view expression, std::string_view token);
// Cuts at each such place, and trims the parts. A last one that is empty is left out.
std::vector<std::string_view> split_outermost(std::string_view text, std::string_view separator);
// The arguments of the call to `function` that `text` begins with; none if it does not.
std::vector<std::string_view> call_arguments(std::string_view text, std::string_view function);

}  // namespace tlview
