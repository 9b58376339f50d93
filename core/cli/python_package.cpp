#include "cli/python_package.h"

#include <filesystem>

#include "base/text.h"
#include "cli/system/descriptor.h"
#include "cli/system/variables.h"

namespace tlview::cli {
namespace {

struct PythonFile {
  std::string_view name;
  std::string_view text;
};

constexpr PythonFile kPythonFiles[] = {
#include "python_files.inc"
};

Status unpack(const PythonFile& file, const std::filesystem::path& root) {
  // Python looks for this one at the top of its path.
  const bool is_entry = file.name.ends_with("/sitecustomize.py");
  const std::filesystem::path path = root / (is_entry ? "sitecustomize.py" : file.name);
  std::error_code ignored;  // then the file cannot be opened
  std::filesystem::create_directories(path.parent_path(), ignored);
  const Descriptor out = Descriptor::create(path.string());
  if (!out || !out.write(file.text)) return cannot("write " + path.string());
  return Done{};
}

}  // namespace

Result<std::string> unpack_package(const ScratchDirectory& scratch) {
  std::error_code ignored;
  // By this name, its frames in a stack are known not to be the user's.
  const std::string root =
      (std::filesystem::absolute(scratch.path(), ignored) / "site-packages").string();
  for (const PythonFile& file : kPythonFiles) {
    TL_CHECK(unpack(file, root));
  }
  const std::string others = variable("PYTHONPATH");
  set_variable("PYTHONPATH", others.empty() ? root : concat(root, list_separator(), others));
  return root;
}

}  // namespace tlview::cli
