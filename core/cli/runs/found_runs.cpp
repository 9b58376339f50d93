#include "cli/runs/found_runs.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/text.h"

namespace tlview::cli {
namespace {

constexpr std::chrono::minutes kRanksEndWithin(10);

// dedicated_log_torch_trace_[rank_N_]TAG.log
struct TraceFile {
  std::string path;
  std::string tag;
  std::optional<uint32_t> rank;
  RunClock::time_point modified;
};

std::vector<TraceFile> trace_files_in(const std::string& directory) {
  std::vector<TraceFile> files;
  std::error_code error;
  std::filesystem::directory_iterator entry(directory, error);
  for (; !error && entry != std::filesystem::end(entry); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::string_view tag = before(name, ".");
    std::error_code ignored;
    if (!consume(tag, "dedicated_log_torch_trace_") || !entry->is_regular_file(ignored)) continue;
    const auto rank = consume(tag, "rank_") ? consume_integer<uint32_t>(tag) : std::nullopt;
    if (rank) consume(tag, "_");
    const std::string path = entry->path().string();
    files.push_back({path, std::string(tag), rank, modified_at(path)});
  }
  std::ranges::sort(files, [](const TraceFile& a, const TraceFile& b) {
    return a.modified != b.modified ? a.modified > b.modified : a.path < b.path;
  });
  return files;
}

}  // namespace

std::vector<Run> runs_found_in(const std::string& directory) {
  std::vector<Run> runs;
  size_t job = 0;  // the latest run that has ranks
  std::set<uint32_t> ranks_of_job;
  for (const TraceFile& file : trace_files_in(directory)) {
    const bool joins_job = file.rank && !ranks_of_job.empty() &&
                           !ranks_of_job.contains(*file.rank) &&
                           runs[job].time - file.modified <= kRanksEndWithin;
    if (!joins_job) {
      runs.push_back({.id = file.tag, .state = Run::State::kFound, .time = file.modified});
    }
    if (file.rank && !joins_job) {
      job = runs.size() - 1;
      ranks_of_job.clear();
    }
    if (file.rank) ranks_of_job.insert(*file.rank);
    runs[joins_job ? job : runs.size() - 1].paths.push_back(file.path);
  }
  for (Run& run : runs) run.bytes = bytes_under(run.paths);
  return runs;
}

}  // namespace tlview::cli
