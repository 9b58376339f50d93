#include "cli/runs/store.h"

#include <cerrno>
#include <filesystem>

#include "base/text.h"
#include "cli/runs/run_file.h"
#include "cli/system/clock.h"
#include "cli/system/file_system.h"
#include "cli/system/variables.h"

namespace tlview::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* kLockName = "lock";
constexpr const char* kTraceName = "/trace";

Status make_private_directories(const fs::path& path) {
  fs::path so_far;
  for (const fs::path& name : path) {
    so_far /= name;
    if (std::error_code ignored; fs::exists(so_far, ignored)) continue;
    if (!make_private_directory(so_far.string()) && errno != EEXIST) {
      return cannot("create " + so_far.string());
    }
  }
  return Done{};
}

// 20250131-235959-a1B2c3
bool is_run_id(std::string_view name) {
  const std::vector<std::string_view> pieces = split(name, "-");
  return pieces.size() == 3 && pieces[0].size() == 8 && parse_integer<uint32_t>(pieces[0]) &&
         parse_integer<uint32_t>(pieces[1]);
}

bool is_under_way(const std::string& directory, const Run& run) {
  const Lock lock = lock_on(concat(directory, '/', kLockName));
  // Some cluster file systems have no locks. There, only a recorded ending is proof.
  return lock == Lock::kUnsupported ? !run.ending : lock == Lock::kHeld;
}

Run read_run(const std::string& directory) {
  Run run = {.id = fs::path(directory).filename().string(), .paths = {directory + kTraceName}};
  run.bytes = bytes_under(run.paths);
  if (read_run_file(directory, run)) {
    run.state = run.ending ? Run::State::kFinished : Run::State::kKilled;
  } else {
    run.time = modified_at(directory);
  }
  if (is_under_way(directory, run)) run.state = Run::State::kRecording;
  return run;
}

}  // namespace

Result<std::string> store_directory() {
  fs::path home = variable("TLVIEW_HOME");
  if (home.empty()) {
    const fs::path state = state_directory();
    if (!state.is_absolute()) return Error{"Set HOME or TLVIEW_HOME to say where runs are kept."};
    home = state / "tlview";
  }
  // Absolute, since the recorded command may change its directory.
  std::error_code error;
  const fs::path store = fs::absolute(home / "runs", error);
  if (error) return Error{concat(home.string(), ": ", error.message(), ".")};
  return store.string();
}

Result<Recording> begin_recording(std::vector<std::string> command) {
  const Result<std::string> store = store_directory();
  if (!store) return store.error();
  if (const Status made = make_private_directories(*store); !made) return made.error();

  std::error_code ignored;
  Run run = {.state = Run::State::kRecording,
             .time = RunClock::now(),
             .command = std::move(command),
             .working_directory = fs::current_path(ignored).string()};
  // Hidden until it is locked and described, so that nobody lists or prunes half of a run.
  std::string draft =
      concat(*store, "/.", local_time(RunClock::to_time_t(run.time), "%Y%m%d-%H%M%S"), "-XXXXXX");
  if (!make_unique_directory(draft)) return cannot("create a directory in " + *store);
  run.id = after_last(draft, "/.");
  const std::string directory = concat(*store, '/', run.id);
  run.paths = {directory + kTraceName};

  Status prepared = make_private_directories(draft + kTraceName);
  if (prepared) prepared = write_run_file(draft, run);
  Result<Descriptor> lock =
      prepared ? rename_and_lock(draft, directory, kLockName) : prepared.error();
  if (lock) return Recording{directory, std::move(run), std::move(*lock)};
  fs::remove_all(draft, ignored);
  return lock.error();
}

Result<std::vector<Run>> recorded_runs() {
  const Result<std::string> store = store_directory();
  if (!store) return store.error();
  std::vector<Run> runs;
  std::error_code error;
  fs::directory_iterator entry(*store, error);
  if (error == std::errc::no_such_file_or_directory) return runs;
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    std::error_code ignored;
    if (is_run_id(entry->path().filename().string()) && entry->is_directory(ignored)) {
      runs.push_back(read_run(entry->path().string()));
    }
  }
  if (error) return Error{concat(*store, ": ", error.message(), ".")};
  return runs;
}

Status remove_recorded_run(const Run& run) {
  const fs::path directory = fs::path(run.paths.front()).parent_path();
  std::error_code error;
  fs::remove_all(directory, error);
  // Another tlview may be pruning too.
  if (!error || error == std::errc::no_such_file_or_directory) return Done{};
  return Error{concat("Cannot remove ", directory.string(), ": ", error.message(), ".")};
}

}  // namespace tlview::cli
