#include <cerrno>

#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/commands/summary.h"
#include "cli/runs/op_recorder.h"
#include "cli/runs/run_file.h"
#include "cli/runs/store.h"
#include "cli/system/dialogue.h"
#include "cli/system/variables.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

// As a shell has them.
constexpr auto kCannotExecute = static_cast<Exit>(126);
constexpr auto kNoSuchProgram = static_cast<Exit>(127);

// Once the command has run, its exit status is ours, whatever else goes wrong.
void save_or_complain(const Recording& recording) {
  const Status saved = write_run_file(recording.directory, recording.run);
  if (!saved) complain(saved.error().message);
}

Status sum_up(Recording& recording, bool is_of_ops) {
  Run& run = recording.run;
  const uint64_t bytes = bytes_under(run.paths);
  if (bytes == 0 && is_of_ops) {
    return Error{
        "No call was recorded. That takes Python 3.10 or later, started without -E, -I or -S, and "
        "a program that calls one of the ops."};
  }
  if (bytes == 0) {
    return Error{"The command left no log. PyTorch writes one only when torch.compile runs."};
  }
  Result<OpenLog> log = OpenLog::open(run.paths, {});
  if (!log) return log.error();
  run.tally = take_tally(*log, bytes);
  save_or_complain(recording);

  send_output_to_errors();  // standard output is the command's alone
  tell("\n");
  if (const Result<Exit> printed = print_summary(*log, {}); !printed) return printed.error();
  tell(concat(
      "\nThe log is in ", printable(run.paths.front()),
      is_of_ops ? "\nFor every line and caller: tlview ops " + printable(run.paths.front()) : "",
      "\nTo report it: tlview rage --run ", run.id, '\n'));
  return Done{};
}

Result<std::optional<ScratchDirectory>> switch_on(const Arguments& arguments, const Run& run) {
  const bool is_of_compiles = !arguments.has("--ops") || arguments.has("--compiles");
  const bool has_own_trace = !variable("TORCH_TRACE").empty();
  if (is_of_compiles && has_own_trace && !arguments.has("--quiet"))
    complain("This run's log goes to a directory of its own, not to $TORCH_TRACE.");
  // Even with the compiler off, torch.export logs what it traces.
  if (is_of_compiles || !has_own_trace) set_variable("TORCH_TRACE", run.paths.front());
  if (!arguments.has("--ops")) return std::optional<ScratchDirectory>();

  const std::string ops = join(arguments.values("--ops"), ",");
  if (ops.empty()) return Error{"Name the ops to record: --ops size,view or --ops all"};
  set_variable("TLVIEW_OPS_COMPILES", is_of_compiles ? "1" : "0");
  Result<ScratchDirectory> recorder = arm_op_recorder(ops, run.paths.front());
  if (!recorder) return recorder.error();
  return std::optional(std::move(*recorder));
}

Result<Exit> run_record(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    return Error{"Name the command to record: tlview record -- python train.py"};
  }
  Result<Recording> recording = begin_recording(arguments.operands);
  if (!recording) return recording.error();
  Result<std::optional<ScratchDirectory>> recorder = switch_on(arguments, recording->run);
  if (!recorder) {
    if (const Status gone = remove_recorded_run(recording->run); !gone) return gone.error();
    return recorder.error();
  }

  const Result<Ending> ending = run_in_foreground(arguments.operands);
  if (!ending) {
    const Exit status = errno == ENOENT ? kNoSuchProgram : kCannotExecute;
    complain(ending.error().message);
    if (const Status gone = remove_recorded_run(recording->run); !gone) return gone.error();
    return status;
  }
  recorder->reset();       // now, since dying of a signal runs no destructors
  survive_broken_pipes();  // whoever read standard error may have gone with the command
  recording->run.ending = *ending;
  save_or_complain(*recording);
  if (!arguments.has("--quiet")) {
    const Status summed = sum_up(*recording, arguments.has("--ops"));
    if (!summed) complain(summed.error().message);
  }
  if (ending->signal != 0) die_of(ending->signal);
  return static_cast<Exit>(ending->status);
}

}  // namespace

Command record_command() {
  return {"record",
          "-- COMMAND...",
          "Run a command with tracing on, keep its log, and say what is wrong",
          "tlview record -- python train.py --steps 20\n"
          "tlview record -- torchrun --nproc-per-node 8 train.py\n"
          "tlview record --ops size -- python train.py\n"
          "tlview record --ops all --compiles -- python train.py",
          {{"--ops", "NAME,...",
            "Record who calls these ops, or `all`. torch.compile then runs eagerly"},
           {"--compiles", "", "With --ops, let torch.compile run, and record its compiles too"},
           {"--quiet", "", "Print no summary", "-q"}},
          run_record,
          /*options_come_first=*/true};
}

}  // namespace tlview::cli
