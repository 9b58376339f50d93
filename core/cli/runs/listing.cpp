#include "cli/runs/listing.h"

#include <algorithm>
#include <filesystem>
#include <set>

#include "base/ranges.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/runs/run.h"
#include "cli/runs/store.h"
#include "cli/system/clock.h"
#include "cli/system/variables.h"
#include "cli/terminal.h"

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

// The logs that PyTorch wrote to a directory, as runs. Nothing says which ranks ran together, so
// files of different ranks that ended at about the same time are taken for one run.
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

std::string render_state(const Run& run) {
  if (run.state != Run::State::kFinished) return concat(name_of(run.state));
  if (run.ending->signal != 0) return concat("signal ", run.ending->signal);
  return concat("exit ", run.ending->status);
}

std::string on_one_line(std::string_view text) {
  return replace_all(replace_all(printable(text), "\n", "\\n"), "\t", "\\t");
}

std::string render_command(const Run& run) {
  constexpr size_t kMaxCommandBytes = 60;
  if (run.state == Run::State::kFound) {
    return concat('(', count_of(run.paths.size(), "file"), " in $TORCH_TRACE)");
  }
  std::vector<std::string> words = run.command;
  for (std::string& word : words) {
    if (word.empty() || contains(word, " ")) word = concat('\'', word, '\'');
  }
  return on_one_line(shorten(join(words, " "), kMaxCommandBytes));
}

}  // namespace

Result<std::vector<Run>> list_runs() {
  TL_TRY(std::vector<Run> runs, recorded_runs());
  // Inside a recording, the variable names that run's own directory.
  const std::vector<std::string> traced = {variable("TORCH_TRACE")};
  if (!traced.front().empty() && !is_among(traced, runs, &Run::paths)) {
    append(runs, runs_found_in(traced.front()));
  }
  std::ranges::stable_sort(runs, std::greater(), &Run::time);
  return runs;
}

Result<Run> find_run(std::span<const Run> runs, const std::string& id) {
  if (const Run* found = find_by(runs, id, &Run::id)) return *found;
  return Error{concat("There is no run ", code(id), ". tlview runs lists them.")};
}

std::string render_runs(std::span<const Run> runs, bool numbered) {
  Table table("lllrr");
  table.add({numbered ? "" : "Run", "Time", "State", "Size", "Findings", "Command"});
  for (size_t number = 1; const Run& run : runs) {
    table.add({numbered ? concat(number++) : on_one_line(run.id),
               local_time(RunClock::to_time_t(run.time), "%Y-%m-%d %H:%M"), render_state(run),
               format_bytes(run.bytes), run.tally ? concat(run.tally->findings) : "-",
               render_command(run)});
  }
  return table.render();
}

}  // namespace tlview::cli
