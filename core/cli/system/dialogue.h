#pragma once

#include <span>
#include <string>
#include <string_view>

#include "base/result.h"

// Talks to the user on standard error, which leaves standard output to the command's result.
namespace tlview::cli {

// The text must be printable already.
void tell(std::string_view text);

// Whether someone is there to see a question and answer it.
bool can_ask();

// True only for "y" or "yes".
bool confirm(std::string_view question);

// The index of a choice, asked for by name or by its number from 1. Enter alone takes the first.
Result<size_t> choose(std::string_view question, std::span<const std::string> names);

}  // namespace tlview::cli
