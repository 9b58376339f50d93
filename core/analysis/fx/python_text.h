#pragma once

#include <string_view>
#include <vector>

// As much of Python's syntax as it takes to read the code that FX prints.
namespace tlview::fx {

bool is_identifier(std::string_view text);

std::string_view without_comment(std::string_view line);

// How many more brackets the text opens than it closes.
int open_brackets(std::string_view text);

// Cuts where `separator` stands outside brackets and strings. Parts are trimmed, and never empty.
std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view separator);

// The variables that an expression reads: no attribute, keyword argument or word in a string.
std::vector<std::string_view> variables_in(std::string_view expression);

}  // namespace tlview::fx
