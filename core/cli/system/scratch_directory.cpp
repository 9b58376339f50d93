#include "cli/system/scratch_directory.h"

#include <filesystem>

#include "cli/system/descriptor.h"
#include "cli/system/file_system.h"

namespace tlview::cli {

Result<ScratchDirectory> ScratchDirectory::create() { return create_in(temporary_directory()); }

Result<ScratchDirectory> ScratchDirectory::create_in(const std::string& parent) {
  std::string path = parent + "/.tlview-XXXXXX";
  if (!make_unique_directory(path)) return cannot("create a directory in " + parent);
  return ScratchDirectory(std::move(path));
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  if (!path_.empty()) std::filesystem::remove_all(path_, ignored);
}

}  // namespace tlview::cli
