#pragma once

#include <string>
#include <string_view>

#include "store/frame.h"

// Parsers for the text that PyTorch writes, whichever kind of log carries it. Their results point
// into that text.
namespace tlview {

constexpr std::string_view kTracebackHeading = "Traceback (most recent call last):";

// The frames of the Python traceback that `text` begins with, after any heading.
Stack parse_traceback(std::string_view text);

// The frames of the traceback that was printed last, which is the outermost of a chain.
Stack parse_last_traceback(std::string_view text);

// The expression that Python underlined on a line of a traceback, else what that line computes.
std::string expression_at(std::string_view traceback, const Frame& frame);

// "path/to/file.py:12", perhaps followed by " in function".
Frame parse_place(std::string_view text);

}  // namespace tlview
