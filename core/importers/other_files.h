#pragma once

#include <string>
#include <string_view>

namespace tlview {

// For a file that no importer recognises: what it seems to be, and what to do instead.
std::string describe_other_file(std::string_view head);

}  // namespace tlview
