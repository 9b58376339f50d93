#pragma once

#include <optional>
#include <string>
#include <vector>

#include "store/log.h"
#include "tlparse/folder.h"

// Writes the directory that tlparse would. docs/reference/tlparse.md lists where it differs, and
// why.
namespace tlview::tlparse {

struct Options {
  bool plain_text = false;
  bool provenance = false;
  bool export_issues = false;
  bool all_ranks = false;
  std::optional<uint32_t> rank;
  std::string header_html;  // the user's own, and so the only text that is not escaped
};

// Records that the report does not show in full, as "file:line: what".
struct Remarks {
  std::vector<std::string> damage;
  std::vector<std::string> unknown_kinds;
  std::vector<std::string> without_compile_id;  // the first of each file
};

Result<Remarks> write_report(const Log& log, const Options& options, Folder& folder);

}  // namespace tlview::tlparse
