#include "cli/runs/run.h"

#include <filesystem>

#include "cli/system/file_system.h"

namespace tlview::cli {

uint64_t milliseconds_of(RunClock::time_point time) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(time.time_since_epoch()).count();
}

uint64_t bytes_under(const std::vector<std::string>& paths) {
  namespace fs = std::filesystem;
  const auto size_of = [](const fs::path& file) {
    std::error_code error;
    const uint64_t size = fs::file_size(file, error);
    return error ? 0 : size;
  };
  uint64_t bytes = 0;
  for (const std::string& path : paths) {
    bytes += size_of(path);
    std::error_code error;
    fs::recursive_directory_iterator entry(path, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) bytes += size_of(*entry);
  }
  return bytes;
}

RunClock::time_point modified_at(const std::string& path) {
  return RunClock::from_time_t(modification_time(path));
}

std::optional<Tally> take_tally(OpenLog& log, uint64_t bytes) {
  const Result<api::Summary> summary = log.ask(api::SummaryRequest());
  if (!summary) return std::nullopt;
  return Tally{bytes, summary->findings.size(), summary->verdict};
}

void update_tally(Run& run) {
  constexpr uint64_t kMaxBytesRead = 200'000'000;
  if (run.tally && run.tally->bytes == run.bytes) return;
  run.tally.reset();
  if (run.bytes == 0 || run.bytes > kMaxBytesRead) return;
  if (Result<OpenLog> log = OpenLog::open(run.paths, {})) run.tally = take_tally(*log, run.bytes);
}

}  // namespace tlview::cli
