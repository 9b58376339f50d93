#pragma once

#include "redact/text/text_filter.h"

namespace tlview::redact {

// One line of a graph in any of its forms, with the places, scopes and constants in it.
std::string rewrite_graph_line(TextFilter& filter, std::string_view line);

}  // namespace tlview::redact
