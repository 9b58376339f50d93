#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "cli/report.h"
#include "cli/system/programs.h"

namespace tlview::cli {

using RunClock = std::chrono::system_clock;

// What a run's summary came to.
struct Tally {
  uint64_t bytes = 0;  // of the logs at the time, which tells whether it still holds
  uint64_t findings = 0;
  std::string verdict;
};

// One execution of a program, with the logs of all its ranks.
struct Run {
  enum class State : uint8_t {
    kRecording,
    kFinished,
    kKilled,   // tlview itself was, so it never saw the end
    kUnknown,  // its run.json is damaged, or from a newer tlview
    kFound,    // in $TORCH_TRACE, and not tlview's to prune
  };

  std::string id;
  State state = State::kUnknown;
  std::vector<std::string> paths;  // to open it by
  uint64_t bytes = 0;
  RunClock::time_point time;  // when it started; if it was found, when it last wrote
  std::vector<std::string> command;
  std::string working_directory;
  std::optional<Ending> ending;
  std::optional<Tally> tally;
};

constexpr auto names_of(Run::State) {
  return std::array{"recording", "finished", "killed", "unknown", "found"};
}

uint64_t milliseconds_of(RunClock::time_point time);
// Of the files under the paths.
uint64_t bytes_under(const std::vector<std::string>& paths);
RunClock::time_point modified_at(const std::string& path);

std::optional<Tally> take_tally(OpenLog& log, uint64_t bytes);
// Reads the logs if the run has no tally of them as they are now, unless that would take long.
void update_tally(Run& run);

}  // namespace tlview::cli
