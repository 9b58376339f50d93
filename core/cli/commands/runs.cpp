#include <cstdio>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/runs/listing.h"
#include "cli/runs/store.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

constexpr size_t kKeptByDefault = 10;

Result<std::vector<Run>> runs_to_prune(std::span<const Run> runs, const Arguments& arguments) {
  const Result<std::optional<uint64_t>> keep = arguments.number("--keep");
  if (!keep) return keep.error();
  std::vector<Run> pruned;
  for (size_t seen = 0; const Run& run : runs) {
    const bool is_over = run.state == Run::State::kFinished || run.state == Run::State::kKilled;
    if (is_over && ++seen > keep->value_or(kKeptByDefault)) pruned.push_back(run);
  }
  return pruned;
}

Result<std::vector<Run>> runs_named(std::span<const Run> runs, std::span<const std::string> ids) {
  std::vector<Run> named;
  for (const std::string& id : ids) {
    Result<Run> run = find_run(runs, id);
    if (!run) return run.error();
    if (run->state == Run::State::kRecording) return Error{id + " is still being recorded."};
    if (!find_run(named, id)) named.push_back(std::move(*run));
  }
  return named;
}

Status remove_run(const Run& run) {
  if (run.state != Run::State::kFound) return remove_recorded_run(run);
  for (const std::string& path : run.paths) {
    if (std::remove(path.c_str()) != 0) return cannot("remove " + path);
  }
  return Done{};
}

std::string runs_as_json(const char* key, std::span<const Run> runs) {
  Json answer = {{"schema", 1}, {key, Json::array()}};
  for (const Run& run : runs) answer[key].push_back(describe_run(run));
  return to_text(answer, 1) + '\n';
}

Result<std::string> remove_runs(std::span<const Run> runs, const Arguments& arguments) {
  const Result<std::vector<Run>> chosen = arguments.has("--prune")
                                              ? runs_to_prune(runs, arguments)
                                              : runs_named(runs, arguments.values("--remove"));
  if (!chosen) return chosen.error();
  uint64_t bytes = 0;
  for (const Run& run : *chosen) {
    if (const Status removed = remove_run(run); !removed) return removed.error();
    bytes += run.bytes;
  }
  if (arguments.has("--json")) return runs_as_json("removed", *chosen);
  return concat("Removed ", count_of(chosen->size(), "run"), ", ", format_bytes(bytes), ".\n");
}

Result<std::string> show_runs(std::span<Run> runs, const Arguments& arguments) {
  for (Run& run : runs) update_tally(run);
  if (arguments.has("--json")) return runs_as_json("runs", runs);
  if (runs.empty())
    return std::string("No runs yet. Record one: tlview record -- python train.py\n");
  const Result<std::string> store = store_directory();
  if (!store) return store.error();
  return concat(render_runs(runs, false), "\nA recorded run's log is in ", printable(*store),
                "/RUN/trace\n");
}

Result<Exit> run_runs(const Arguments& arguments) {
  const bool prunes = arguments.has("--prune");
  if (!arguments.operands.empty()) return Error{"runs takes only options. See tlview runs --help"};
  if (arguments.has("--keep") && !prunes) return Error{"--keep goes with --prune."};
  if (arguments.has("--remove") && prunes) return Error{"Give either --prune or --remove."};
  Result<std::vector<Run>> runs = list_runs();
  if (!runs) return runs.error();
  const Result<std::string> output = prunes || arguments.has("--remove")
                                         ? remove_runs(*runs, arguments)
                                         : show_runs(*runs, arguments);
  if (!output) return output.error();
  if (const Status written = write_out(*output); !written) return written.error();
  return Exit::kRead;
}

}  // namespace

Command runs_command() {
  return {"runs",
          "",
          "List the recorded runs and the logs in $TORCH_TRACE, or prune them",
          "tlview runs\n"
          "tlview runs --prune --keep 3\n"
          "tlview runs --remove 20250131-142501-k3XbQ9",
          {{"--prune", "", "Remove the older recorded runs that have ended"},
           {"--keep", "N", "How many of them --prune keeps (10)"},
           {"--remove", "RUN", "Remove this run, even from $TORCH_TRACE. Can be repeated"},
           {"--json", "", "Print one JSON object"}},
          run_runs};
}

}  // namespace tlview::cli
