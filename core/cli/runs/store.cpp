#include "cli/runs/store.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "base/json_members.h"
#include "base/text.h"
#include "cli/system/clock.h"
#include "cli/system/descriptor.h"
#include "cli/system/file_system.h"
#include "cli/system/variables.h"

namespace tlview::cli {
namespace {

constexpr int kRunFileVersion = 1;
constexpr const char* kRunFileName = "/run.json";

Json stored_form(const Run& run) {
  Json stored = {{"version", kRunFileVersion},
                 {"command", run.command},
                 {"working_directory", run.working_directory},
                 {"started_ms", milliseconds_of(run.time)}};
  if (run.ending)
    stored["ending"] = {{"status", run.ending->status}, {"signal", run.ending->signal}};
  if (const std::optional<Tally>& tally = run.tally) {
    stored["tally"] = {
        {"bytes", tally->bytes}, {"findings", tally->findings}, {"verdict", tally->verdict}};
  }
  return stored;
}

bool write_to_disk(const std::string& path, std::string_view text) {
  const Descriptor file = Descriptor::create(path);
  return file && file.write(text) && file.sync();
}

// False, leaving `run` as it was, if the file is missing, damaged or of another version.
bool read_run_file(const std::string& directory, Run& run) {
  using std::chrono::milliseconds;
  constexpr uint64_t kLatest = duration_cast<milliseconds>(RunClock::duration::max()).count();
  const Result<std::string> text = Descriptor::open_to_read(directory + kRunFileName).read_all();
  const Json stored = text ? Json::parse(*text, nullptr, false) : Json();
  const Json& command = member(stored, "command");
  const std::optional<uint64_t> started = count_member(stored, "started_ms");
  if (member(stored, "version") != kRunFileVersion || !started || *started > kLatest ||
      !command.is_array() || !std::ranges::all_of(command, &Json::is_string)) {
    return false;
  }
  run.command = command.get<std::vector<std::string>>();
  run.working_directory = text_member(stored, "working_directory");
  run.time = RunClock::time_point(milliseconds(*started));

  const Json& ending = member(stored, "ending");
  if (const auto status = count_member(ending, "status")) {
    run.ending = {static_cast<int>(*status),
                  static_cast<int>(count_member(ending, "signal").value_or(0))};
  }
  const Json& tally = member(stored, "tally");
  if (const auto findings = count_member(tally, "findings")) {
    run.tally = {count_member(tally, "bytes").value_or(0), *findings,
                 text_member(tally, "verdict")};
  }
  return true;
}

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

Status write_run_file(const std::string& directory, const Run& run) {
  const std::string path = directory + kRunFileName;
  const std::string draft = path + ".new";
  if (!write_to_disk(draft, to_text(stored_form(run), 1) + '\n') || !replace_file(draft, path)) {
    return cannot("write " + path);
  }
  return Done{};
}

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
  TL_TRY(const std::string store, store_directory());
  TL_CHECK(make_private_directories(store));

  std::error_code ignored;
  Run run = {.state = Run::State::kRecording,
             .time = RunClock::now(),
             .command = std::move(command),
             .working_directory = fs::current_path(ignored).string()};
  // Hidden until it is locked and described, so that nobody lists or prunes half of a run.
  std::string draft =
      concat(store, "/.", local_time(RunClock::to_time_t(run.time), "%Y%m%d-%H%M%S"), "-XXXXXX");
  if (!make_unique_directory(draft)) return cannot("create a directory in " + store);
  run.id = after_last(draft, "/.");
  const std::string directory = concat(store, '/', run.id);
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
  TL_TRY(const std::string store, store_directory());
  std::vector<Run> runs;
  std::error_code error;
  fs::directory_iterator entry(store, error);
  if (error == std::errc::no_such_file_or_directory) return runs;
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    std::error_code ignored;
    if (is_run_id(entry->path().filename().string()) && entry->is_directory(ignored)) {
      runs.push_back(read_run(entry->path().string()));
    }
  }
  if (error) return Error{concat(store, ": ", error.message(), ".")};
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
