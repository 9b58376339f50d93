#pragma once

#include <string>
#include <string_view>

#include "analysis/diff/symptoms.h"
#include "base/result.h"

// The file that a project commits, for `check` to compare its runs with.
// docs/reference/comparing.md has its format.
namespace tlview {

// Sorted, with an entry on each line, so that a change to it reads well in review.
std::string write_baseline(const Symptoms& symptoms);

// Whether a file that begins so is meant as one, and not as a log.
bool may_be_baseline(std::string_view head);
Result<Symptoms> read_baseline(std::string_view text);

}  // namespace tlview
