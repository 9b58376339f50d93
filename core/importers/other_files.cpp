#include "importers/other_files.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"

namespace tlview {

namespace {

std::string describe_json(std::string_view head) {
  if (contains(head, "\"traceEvents\""))
    return "This is a profiler's trace. Open it at ui.perfetto.dev.";
  const std::string_view margin = head.substr(0, head.find_first_of("{["));
  const std::string_view first_key = before(after(head, "\""), "\"");
  return concat("This is JSON, but not a CommDebugMode dump: the ",
                head[margin.size()] == '{' ? "object" : "array", " at line ",
                std::ranges::count(margin, '\n') + 1,
                first_key.empty() ? " has no `fqn`."
                                  : concat(" begins with ", code(shorten(first_key, 40)),
                                           ", where a dump has `fqn`."),
                " Make a dump with generate_json_dump(), or record a log with TORCH_TRACE=dir.");
}

}  // namespace

std::string describe_other_file(std::string_view head) {
  constexpr std::string_view kRecord =
      "Record a log with TORCH_TRACE=dir python your_script.py, or with "
      "TORCH_LOGS=graph_breaks,recompiles python your_script.py 2> log.txt";
  constexpr size_t kSampleBytes = 4096;
  const std::string_view start = trim(head.substr(0, kSampleBytes));

  if (trim(head).empty()) {
    return concat("The file is empty. PyTorch writes to it only when torch.compile runs. ",
                  kRecord);
  }
  if (start.starts_with("version https://git-lfs")) {
    return "This is a Git LFS pointer, not the file itself. Fetch that with git lfs pull.";
  }
  if (start.starts_with('<') && (contains(start, "<html") || contains(start, "<HTML"))) {
    return "This is a web page, perhaps a sign-in page or a report. Open the raw log instead.";
  }
  if (start.starts_with("PK\x03\x04") || start.starts_with("\x28\xB5\x2F\xFD") ||
      start.starts_with("\xFD\x37zXZ") || start.starts_with("BZh")) {
    return "This is an archive that tlview cannot unpack. Unpack it, then open the logs inside.";
  }
  if (start.starts_with('{') || start.starts_with("[{") || start.starts_with("[\n"))
    return describe_json(head);
  if (start.find('\0') != kNotFound) return concat("This is a binary file, not a log. ", kRecord);
  if (contains(head, "Recompiling function ") || contains(head, "Graph break in user code at ")) {
    return "It has PyTorch's messages without the prefix that says what each is. Copy the lines "
           "whole, and leave TORCH_LOGS_FORMAT unset, or set it to basic.";
  }
  return concat("It has no lines that PyTorch logged. ", kRecord);
}

}  // namespace tlview
