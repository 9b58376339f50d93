#include "cli/fix/diagnosis.h"

#include "base/text.h"
#include "base/wording.h"
#include "cli/files.h"
#include "cli/report.h"
#include "cli/runs/run.h"

namespace tlview::cli {

Status diagnose(fix::Execution& execution) {
  std::vector<std::string> paths;
  if (bytes_under({trace_folder_of(execution)}) != 0) paths.push_back(trace_folder_of(execution));
  const bool has_trace = !paths.empty();
  if (!execution.measures.succeeded) paths.push_back(errors_file_of(execution));
  Result<OpenLog> log = OpenLog::open(paths, {});
  if (!log) return has_trace ? Status(log.error()) : Done{};

  TL_TRY(api::Summary summary, log->ask(api::SummaryRequest{.own_remedies = true}));
  fix::take_diagnosis(execution, std::move(summary));
  return Done{};
}

std::string last_words(const fix::Execution& execution, Ending ending) {
  const Result<std::string> errors = read_file(errors_file_of(execution));
  std::string_view last;
  // The first exception is the cause: a launcher then raises one of its own.
  bool is_in_traceback = false;
  for (std::string_view rest = errors ? std::string_view(*errors) : ""; !rest.empty();) {
    std::string_view line = take_line(rest);
    if (line.starts_with("[rank")) line = after(line, "]: ");
    if (!trim(line).empty()) last = line;
    if (is_in_traceback && !line.empty() && line.front() != ' ') break;
    is_in_traceback = is_in_traceback || line.starts_with("Traceback (most");
  }
  return last.empty() ? concat("Its exit status is ", ending.status, '.')
                      : concat("It says ", code(last), '.');
}

}  // namespace tlview::cli
