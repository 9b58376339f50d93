#pragma once

#include <vector>

#include "analysis/artifacts/artifacts.h"
#include "store/facts.h"

namespace tlview {

// The source of a generated module, which frames know as "<eval_with_key>.7".
struct DumpedFile {
  std::string_view file;
  Artifact artifact;
};

// Both in log order. For `compile`, null stands for the records outside any.
std::vector<LoggedLink> find_links(const Process& process, const Compile* compile);
std::vector<DumpedFile> find_dumped_files(const Process& process);

}  // namespace tlview
