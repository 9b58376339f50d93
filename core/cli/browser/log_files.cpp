#include "cli/browser/log_files.h"

#include "base/text.h"
#include "base/wording.h"
#include "cli/terminal.h"

namespace tlview::cli {

Result<std::vector<GivenFile>> log_files(std::span<const std::string> paths) {
  constexpr size_t kNamesShown = 5;
  if (paths.empty()) {
    return Error{"Name a log, a directory of logs, or - for standard input. See tlview --help"};
  }
  std::vector<GivenFile> files;
  const Result<std::unique_ptr<Log>> log = load_paths(paths, &files);
  if (!log) return log.error();

  std::vector<std::string> left_out;
  for (const Input& input : (*log)->inputs) {
    if (!input.format.empty()) continue;
    left_out.push_back(input.name);
    std::erase_if(files, [&](const GivenFile& file) { return file.name == input.name; });
  }
  if (!left_out.empty()) {
    complain(concat("Left out, as not readable as a log: ", list_of(left_out, kNamesShown), "."));
  }
  return files;
}

}  // namespace tlview::cli
