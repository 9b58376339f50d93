#include "cli/system/scratch_directory.h"

#include <unistd.h>

#include <filesystem>

#include "cli/system/descriptor.h"
#include "cli/system/variables.h"

namespace tlview::cli {

Result<ScratchDirectory> ScratchDirectory::create() {
  const std::string parent = variable("TMPDIR");
  return create_in(parent.empty() ? "/tmp" : parent);
}

Result<ScratchDirectory> ScratchDirectory::create_in(const std::string& parent) {
  std::string path = parent + "/.tlview-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) return cannot("create a directory in " + parent);
  return ScratchDirectory(std::move(path));
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace tlview::cli
