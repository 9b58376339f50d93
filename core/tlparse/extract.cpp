#include "tlparse/extract.h"

#include <set>

#include "base/text.h"
#include "base/wording.h"
#include "tlparse/reports.h"

namespace tlview::tlparse {
namespace {

Processes traces_in(const Log& log) {
  Processes traces;
  for (const auto& process : log.processes) {
    if (&process->format() == &kTorchTrace) traces.push_back(process.get());
  }
  return traces;
}

// As with tlparse, files that PyTorch named after a rank push any others aside.
std::map<uint32_t, Processes> by_rank(const Log& log) {
  std::map<uint32_t, Processes> named;
  std::map<uint32_t, Processes> others;
  for (const Process* process : traces_in(log)) {
    std::string_view name = after_last(process->input->name, "/");
    const bool is_named = consume(name, "dedicated_log_torch_trace_rank_");
    if (const auto rank = is_named ? consume_integer<uint32_t>(name) : std::nullopt) {
      named[*rank].push_back(process);
    } else if (process->rank) {
      others[*process->rank].push_back(process);
    }
  }
  return named.empty() ? others : named;
}

Result<Processes> choose_one_log(const Log& log, std::optional<uint32_t> rank) {
  Processes chosen;
  std::set<std::string> files;
  for (const Process* process : traces_in(log)) {
    if (rank && *rank != process->rank.value_or(0)) continue;
    chosen.push_back(process);
    if (!process->is_forked) files.insert(process->input->name);
  }
  if (chosen.empty()) return Error{concat("This log has no rank ", rank.value_or(0), ".")};
  if (files.size() == 1 || rank) return chosen;
  return Error{concat("A report is of one log, and these are ", files.size(), ": ",
                      list_of({files.begin(), files.end()}, 3),
                      ". Name one, or add --latest, --rank N or --all-ranks-html.")};
}

}  // namespace

Result<Remarks> write_report(const Log& log, const Options& options, Folder& folder) {
  if (traces_in(log).empty()) {
    return Error{log.processes.front()->input->name +
                 " is no TORCH_TRACE log, and tlparse's report is only of those. "
                 "tlview html writes a page for any log."};
  }
  Remarks remarks;
  const Context context = {log, options, remarks, folder};
  if (options.all_ranks) {
    const std::map<uint32_t, Processes> ranks = by_rank(log);
    if (ranks.empty()) return Error{"None of these logs has a rank. Leave out --all-ranks-html."};
    write_job_report(context, ranks);
  } else if (const Result<Processes> processes = choose_one_log(log, options.rank); !processes) {
    return processes.error();
  } else if (options.export_issues) {
    write_export_report(context, *processes);
  } else {
    write_log_report(context, *processes);
  }
  for (const Input& each : log.inputs) {
    if (each.read_error) return *each.read_error;
  }
  return remarks;
}

}  // namespace tlview::tlparse
