#include "analysis/ranks/jobs.h"

#include <algorithm>

#include "base/text.h"

namespace tlview {
namespace {

// A process that compiled before it joined its group has no rank in its records.
std::optional<uint32_t> rank_of(const Process& process) {
  std::string_view number = after(after_last(process.input->name, "/"), "torch_trace_rank_");
  return process.rank ? process.rank : consume_integer<uint32_t>(number);
}

}  // namespace

std::vector<Job> find_jobs(const Processes& processes) {
  Processes by_start = processes;
  std::ranges::stable_sort(by_start, {}, &Process::start);
  std::vector<Job> jobs;
  for (const Process* process : by_start) {
    const std::optional<uint32_t> rank = rank_of(*process);
    if (!rank || process->is_forked) continue;
    // Containers reuse pids, but a later file of the same process does not start the ids again.
    const auto is_next_run = [&](const Processes& earlier) {
      const bool restarts_ids =
          !process->compiles.empty() && !earlier.front()->compiles.empty() &&
          process->compiles.front().id == earlier.front()->compiles.front().id;
      return earlier.front()->pid != process->pid || restarts_ids;
    };
    if (jobs.empty() ||
        (jobs.back().ranks.contains(*rank) && is_next_run(jobs.back().ranks[*rank])))
      jobs.emplace_back();
    jobs.back().ranks[*rank].push_back(process);
  }
  return jobs;
}

}  // namespace tlview
