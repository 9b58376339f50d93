#pragma once

#include <string>
#include <string_view>

#include "analysis/check/check.h"
#include "analysis/common/analyses.h"

namespace tlview {

// The overview as text for a bug report.
std::string markdown_report(Analyses& analyses);

// The outcome of `check`, for a job summary or a comment, with as many culprits as fit.
std::string markdown_checks(const std::vector<Check>& checks, const std::vector<Culprit>& culprits,
                            size_t most_bytes);

// A message as one line of Markdown. Its code spans stay, and nothing else in it can act as markup.
std::string markdown_text(std::string_view message);

}  // namespace tlview
