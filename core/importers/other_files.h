#pragma once

#include <string>
#include <string_view>

namespace tlview {

// For a file that no importer recognises: what it seems to be, and what to do instead.
std::string describe_other_file(std::string_view head);
std::string describe_report_without_log();
std::string describe_notebook_without_log();

// Whether it is a zip that PyTorch wrote, which may be huge and holds no log.
bool is_checkpoint(std::string_view head);

}  // namespace tlview
