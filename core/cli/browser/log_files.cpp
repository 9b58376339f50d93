#include "cli/browser/log_files.h"

#include <algorithm>

#include "analysis/problems/problems.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/terminal.h"
#include "io/text_decoders.h"

namespace tlview::cli {
namespace {

bool is_notebook_file(const GivenFile& file) {
  constexpr size_t kHeadBytes = size_t{512} << 10U;
  std::string head(kHeadBytes, '\0');
  return file.source->read(0, head) && is_notebook(head);
}

}  // namespace

Result<std::vector<GivenFile>> log_files(std::span<const std::string> paths) {
  constexpr size_t kNamesShown = 5;
  if (paths.empty()) {
    return Error{"Name a log, a directory of logs, or - for standard input. See tlview --help"};
  }
  std::vector<GivenFile> files;
  const Result<std::unique_ptr<Log>> log = load_paths(paths, &files);
  if (!log) return log.error();

  // Of an archive only the logs go on, and of a notebook only the output. Other files go as they
  // are, with any damage.
  std::vector<GivenFile> logs;
  std::vector<std::string> left_out;
  for (const Input& input : (*log)->inputs) {
    if (!input.format.empty()) {
      const auto given = std::ranges::find(files, input.name, &GivenFile::name);
      logs.push_back(given != files.end() && !is_notebook_file(*given)
                         ? *given
                         : GivenFile{input.name, input.source, input.bytes});
    } else if (is_other_file(input)) {
      left_out.push_back(input.name);
    } else {
      for (const Problem& problem : input.problems)
        complain(concat(input.name, ": ", problem.message));
    }
  }
  if (!left_out.empty()) {
    complain(concat("Left out, as not readable as a log: ", list_of(left_out, kNamesShown), "."));
  }
  return logs;
}

}  // namespace tlview::cli
