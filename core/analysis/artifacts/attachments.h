#pragma once

#include <string>
#include <vector>

#include "analysis/artifacts/artifacts.h"
#include "base/fields.h"

namespace tlview {

struct LoggedLink {
  TL_OBJECT(LoggedLink, "An address that the program put in its log.");
  TL_FIELD(std::string, name);
  TL_FIELD(std::string, url, "It may be of any scheme, or no address at all.");
};

// The source of a generated module, which frames know as "<eval_with_key>.7".
struct DumpedFile {
  std::string_view file;
  Artifact artifact;
};

// Both in log order. For `compile`, null stands for the records outside any.
std::vector<LoggedLink> find_links(const Process& process, const Compile* compile);
std::vector<DumpedFile> find_dumped_files(const Process& process);

}  // namespace tlview
