#pragma once

#include "redact/text/text_filter.h"

// Names that a log gives without the file that they come from.
namespace tlview::redact {

// aten.view.default or aten::view. Outside PyTorch's namespaces it is the user's.
std::string rewrite_operator(TextFilter& filter, std::string_view name);

// One that the user chose, as for a graph or a thread.
std::string rewrite_users_name(TextFilter& filter, std::string_view name);

}  // namespace tlview::redact
