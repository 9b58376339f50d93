#pragma once

#include <string>
#include <string_view>

#include "analysis/analyses.h"

namespace tlview {

// The overview as text for a bug report.
std::string markdown_report(Analyses& analyses);

// A message as one line of Markdown. Its code spans stay, and nothing else in it can act as markup.
std::string markdown_text(std::string_view message);

}  // namespace tlview
