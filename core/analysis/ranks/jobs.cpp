#include "analysis/ranks/jobs.h"

#include <algorithm>
#include <set>
#include <tuple>

namespace tlview {
namespace {

// In the order that they began. A log may have been given twice, say plain and packed.
Processes ranked_processes(const Processes& processes) {
  std::set<std::pair<const Input*, uint32_t>> compiling;
  for (const Process* process : processes) {
    if (process->rank && !process->compiles.empty())
      compiling.emplace(process->input, *process->rank);
  }
  Processes ranked;
  for (const Process* process : processes) {
    // A rank's helpers print with its prefix.
    if (process->rank && !process->is_forked &&
        (!process->compiles.empty() || !compiling.contains({process->input, *process->rank})))
      ranked.push_back(process);
  }
  const auto identity = [](const Process* process) {
    return std::tie(process->start, process->rank, process->pid, process->digest);
  };
  std::ranges::stable_sort(ranked, std::greater(), &Process::record_count);
  std::ranges::stable_sort(ranked, {}, identity);
  ranked.erase(std::ranges::unique(ranked, {}, identity).begin(), ranked.end());
  return ranked;
}

// Containers reuse pids, but a later file of the same process does not start the ids again.
bool is_next_run(const Process& process, const Process& earlier) {
  if (process_key(process.pid) != process_key(earlier.pid)) return true;
  if (process.compiles.empty() || earlier.compiles.empty()) return false;
  const Compile& first = process.compiles.front();
  const bool lacks_start = first.stack == nullptr && earlier.compiles.front().stack != nullptr;
  return first.id == earlier.compiles.front().id && !lacks_start;
}

// Where the later run begins, given one rank's processes in two. It need not be the first to start,
// and the earlier run may have had fewer ranks.
size_t longest_pause(const Processes& processes, size_t earlier, size_t later) {
  const auto pause_before = [&](size_t index) {
    return rough_seconds(processes[index]->start).value_or(0) -
           rough_seconds(processes[index - 1]->start).value_or(0);
  };
  size_t longest = later;
  for (size_t index = later - 1; index > earlier; --index) {
    if (pause_before(index) > pause_before(longest)) longest = index;
  }
  return longest;
}

}  // namespace

std::vector<Job> find_jobs(const Processes& processes) {
  const Processes ranked = ranked_processes(compiling_among(processes));
  std::vector<Job> jobs;
  size_t start = 0;
  const auto end_job = [&](size_t end) {
    Job& job = jobs.emplace_back();
    for (; start < end; ++start)
      job.ranks[ranked[start]->rank.value_or(0)].push_back(ranked[start]);
  };
  std::map<std::optional<uint32_t>, std::pair<size_t, size_t>> first_and_last;
  for (size_t index = 0; index < ranked.size(); ++index) {
    const auto [entry, is_new] = first_and_last.try_emplace(ranked[index]->rank, index, index);
    auto& [first, last] = entry->second;
    if (!is_new && last >= start && is_next_run(*ranked[index], *ranked[first]))
      end_job(longest_pause(ranked, last, index));
    if (first < start) first = index;
    last = index;
  }
  if (start < ranked.size()) end_job(ranked.size());
  return jobs;
}

}  // namespace tlview
