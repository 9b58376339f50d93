#include "cli/runs/run_file.h"

#include <algorithm>

#include "base/json_members.h"
#include "cli/system/descriptor.h"
#include "cli/system/file_system.h"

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

}  // namespace

Status write_run_file(const std::string& directory, const Run& run) {
  const std::string path = directory + kRunFileName;
  const std::string draft = path + ".new";
  if (!write_to_disk(draft, to_text(stored_form(run), 1) + '\n') || !replace_file(draft, path)) {
    return cannot("write " + path);
  }
  return Done{};
}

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

}  // namespace tlview::cli
