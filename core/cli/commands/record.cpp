#include <cerrno>

#include "base/text.h"
#include "cli/commands/commands.h"
#include "cli/python_package.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/runs/store.h"
#include "cli/system/dialogue.h"
#include "cli/system/scratch_directory.h"
#include "cli/system/variables.h"
#include "cli/terminal.h"
#include "rules/advice.h"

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

bool wants_profile(const Arguments& arguments) {
  return arguments.has("--profile") || arguments.has("--against-eager");
}

std::string eager_folder_of(const Recording& recording) { return recording.directory + "/eager"; }

// The second run has no say in the exit status, unless it is interrupted.
Ending run_eagerly(const Arguments& arguments, const Recording& recording) {
  tell("\ntlview: Running the command again, with the compiler off.\n");
  for (const char* name : {"TLVIEW_PROFILE_EAGER", "TORCH_TRACE", "TORCH_DTRACE"})
    set_variable(name, eager_folder_of(recording));
  const Result<Ending> ending = run_in_foreground(arguments.operands);
  if (!ending || !ending->succeeded()) complain("The command failed with the compiler off.");
  return ending && ending->signal != 0 ? *ending : Ending();
}

Status sum_up_profile(OpenLog& log, const Recording& recording) {
  const std::string eager = eager_folder_of(recording);
  const bool has_eager = bytes_under({eager}) != 0;
  if (has_eager) TL_CHECK(log.compare_with({eager}));
  Result<api::Runtime> runtime = log.ask(api::RuntimeRequest{{.limit = 0}});
  if (!runtime) {
    return Error{
        "No step was profiled. That takes PyTorch 2.6 or later, and a program that calls a "
        "compiled "
        "function four times or more."};
  }
  make_printable(*runtime);
  tell(concat(runtime->against ? '\n' + render_step_change(*runtime->against) : "",
              "\nFor where a step's time goes: tlview runtime ",
              printable(recording.run.paths.front()),
              has_eager ? " --against " + printable(eager) : "", '\n'));
  return Done{};
}

Status sum_up(Recording& recording, const Arguments& arguments) {
  const bool is_of_ops = arguments.has("--ops");
  Run& run = recording.run;
  const uint64_t bytes = bytes_under(run.paths);
  if (bytes == 0 && is_of_ops) {
    return Error{
        "No call was recorded. That takes Python 3.10 or later, started without -E, -I or -S, and "
        "a program that calls one of the ops."};
  }
  if (bytes == 0) {
    const auto render = [](const Remedy& cause) { return "\n  - " + cause.text; };
    tell(concat("The command left no log, so it compiled nothing. These are the likely causes:",
                render_each(advise("no_log").remedies, render), '\n'));
    return Done{};
  }
  TL_TRY(OpenLog log, OpenLog::open(run.paths, {}));
  run.tally = take_tally(log, bytes);
  save_or_complain(recording);

  send_output_to_errors();  // standard output is the command's alone
  tell("\n");
  TL_CHECK(print_summary(log, {}));
  tell(concat(
      "\nThe log is in ", printable(run.paths.front()),
      is_of_ops ? "\nFor every line and caller: tlview ops " + printable(run.paths.front()) : "",
      "\nTo report it: tlview rage --run ", run.id, '\n'));
  return wants_profile(arguments) ? sum_up_profile(log, recording) : Done{};
}

Result<std::optional<ScratchDirectory>> switch_on(const Arguments& arguments, const Run& run) {
  const bool is_of_compiles = !arguments.has("--ops") || arguments.has("--compiles");
  const bool has_own_trace = !variable("TORCH_TRACE").empty();
  if (is_of_compiles && has_own_trace && !arguments.has("--quiet"))
    complain("This run's log goes to a directory of its own, not to $TORCH_TRACE.");
  // Even with the compiler off, torch.export logs what it traces.
  if (is_of_compiles || !has_own_trace) set_variable("TORCH_TRACE", run.paths.front());
  if (is_of_compiles) {
    // It adds why an export fails. The start-up code keeps it from slowing torch.compile.
    set_variable("TORCH_DTRACE", run.paths.front());
    set_variable("TLVIEW_EXPORT_DETAIL", "1");
  }
  if (wants_profile(arguments)) {
    if (arguments.has("--ops"))
      return Error{"--ops would slow the steps down. Profile them in a run of their own."};
    set_variable("TLVIEW_PROFILE", run.paths.front());
  }
  if (arguments.has("--ops")) {
    const std::string ops = join(arguments.values("--ops"), ",");
    if (ops.empty()) return Error{"Name the ops to record: --ops size,view or --ops all"};
    set_variable("TLVIEW_OPS", ops);
    set_variable("TLVIEW_OPS_DIRECTORY", run.paths.front());
    set_variable("TLVIEW_OPS_COMPILES", is_of_compiles ? "1" : "0");
  }
  TL_TRY(ScratchDirectory package, ScratchDirectory::create());
  TL_CHECK(unpack_package(package));
  return std::optional(std::move(package));
}

Status discard(Recording recording) {
  // Windows removes no file that is open.
  {
    const Descriptor closed = std::move(recording.lock);
  }
  return remove_recorded_run(recording.run);
}

Result<Exit> run_record(const Arguments& arguments) {
  if (arguments.operands.empty()) {
    return Error{"Name the command to record: tlview record -- python train.py"};
  }
  TL_TRY(Recording recording, begin_recording(arguments.operands));
  Result<std::optional<ScratchDirectory>> recorder = switch_on(arguments, recording.run);
  if (!recorder) {
    TL_CHECK(discard(std::move(recording)));
    return recorder.error();
  }

  Result<Ending> ending = run_in_foreground(arguments.operands);
  if (!ending) {
    const Exit status = errno == ENOENT ? kNoSuchProgram : kCannotExecute;
    complain(ending.error().message);
    TL_CHECK(discard(std::move(recording)));
    return status;
  }
  if (ending->succeeded() && arguments.has("--against-eager"))
    ending = run_eagerly(arguments, recording);
  recorder->reset();       // now, since dying of a signal runs no destructors
  survive_broken_pipes();  // whoever read standard error may have gone with the command
  recording.run.ending = *ending;
  save_or_complain(recording);
  if (!arguments.has("--quiet")) {
    const Status summed = sum_up(recording, arguments);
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
          "tlview record --profile --against-eager -- python train.py --steps 20\n"
          "tlview record --ops size -- python train.py\n"
          "tlview record --ops all --compiles -- python train.py",
          {{"--profile", "", "Also profile a few warm steps"},
           {"--against-eager", "", "The same, then run the command again uncompiled, and compare"},
           {"--ops", "NAME,...",
            "Record who calls these ops, or `all`. torch.compile then runs eagerly"},
           {"--compiles", "", "With --ops, let torch.compile run, and record its compiles too"},
           {"--quiet", "", "Print no summary", "-q"}},
          run_record,
          /*options_come_first=*/true};
}

}  // namespace tlview::cli
