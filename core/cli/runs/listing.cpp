#include "cli/runs/listing.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "cli/runs/found_runs.h"
#include "cli/runs/store.h"
#include "cli/system/clock.h"
#include "cli/system/variables.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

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
  Result<std::vector<Run>> runs = recorded_runs();
  if (!runs) return runs;
  // Inside a recording, the variable names that run's own directory.
  const std::vector<std::string> traced = {variable("TORCH_TRACE")};
  if (!traced.front().empty() && std::ranges::count(*runs, traced, &Run::paths) == 0) {
    std::ranges::move(runs_found_in(traced.front()), std::back_inserter(*runs));
  }
  std::ranges::stable_sort(*runs, std::greater(), &Run::time);
  return runs;
}

Result<Run> find_run(std::span<const Run> runs, const std::string& id) {
  const auto found = std::ranges::find(runs, id, &Run::id);
  if (found != runs.end()) return *found;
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
