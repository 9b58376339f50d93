#include <filesystem>

#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/fix/local_workbench.h"
#include "cli/fix/rendering.h"
#include "cli/python_package.h"
#include "cli/report.h"
#include "cli/system/dialogue.h"
#include "cli/system/interrupts.h"

namespace tlview::cli {
namespace {

constexpr uint64_t kDefaultRuns = 40;
constexpr uint64_t kDefaultSeconds = 1800;

Result<FixLimits> limits_of(const Arguments& arguments) {
  for (const std::string_view option : {"--calls", "--max-runs", "--time-limit"}) {
    TL_TRY(const std::optional<uint64_t> number, arguments.number(option));
    if (number == 0) return Error{concat(option, " must be 1 or more.")};
  }
  return FixLimits{
      *arguments.number("--calls"), arguments.number("--max-runs")->value_or(kDefaultRuns),
      std::chrono::seconds(arguments.number("--time-limit")->value_or(kDefaultSeconds))};
}

Status get_consent(const Arguments& arguments, const FixLimits& limits) {
  tell(concat("tlview will run this command several times, ", limits.runs, " at most:\n  ",
              printable(join(arguments.operands, " ")),
              "\nWhatever it does will happen each time, such as writing checkpoints or uploading "
              "metrics.\n"));
  if (arguments.has("--yes")) return Done{};
  if (!can_ask())
    return Error{"Nothing was run: there is no terminal to ask at. Add --yes to agree."};
  return confirm("Go ahead?") ? Status(Done{}) : Error{"Nothing was run."};
}

// `refusal` says why the patch was not written.
Result<fix::Fix> try_remedies(const Arguments& arguments, const FixLimits& limits,
                              std::optional<Error>& refusal) {
  const HeldInterrupts until_all_is_cleared_away;
  const auto started = std::filesystem::file_time_type::clock::now();
  TL_TRY(const ScratchDirectory scratch, ScratchDirectory::create());
  TL_TRY(const std::string package, unpack_package(scratch));
  LocalWorkbench workbench(arguments.operands, limits,
                           std::filesystem::path(package).parent_path().string(), package);
  TL_TRY(fix::Search search, fix::search(workbench));
  TL_TRY(const Patch patch, workbench.patch_of(search.best));
  fix::Fix fix = fix::report(std::move(search), patch.text);
  if (limits.calls && !patch.files.empty())
    fix.notes.push_back(concat("The patch was tried on the first ",
                               count_of(*limits.calls, "compiled call"), " alone."));
  if (arguments.has("--write") && !patch.files.empty() && !HeldInterrupts::is_one_waiting()) {
    const Status applied = apply_patch(patch, started);
    fix.written = static_cast<bool>(applied);
    if (!applied) refusal = Error{"The patch was not applied. " + applied.error().message};
  }
  return fix;
}

Result<Exit> run_fix(const Arguments& arguments) {
  if (arguments.operands.empty())
    return Error{"Name the command to fix: tlview fix -- python train.py"};
  TL_TRY(const FixLimits limits, limits_of(arguments));
  TL_CHECK(get_consent(arguments, limits));
  std::optional<Error> refusal;
  TL_TRY(fix::Fix fix, try_remedies(arguments, limits, refusal));
  tell("\n");
  TL_CHECK(print(present(arguments, fix, render_fix)));
  if (refusal) return *refusal;
  return fix.after.succeeded ? Exit::kRead : Exit::kCheckFailed;
}

}  // namespace

Command fix_command() {
  return {"fix",
          "-- COMMAND...",
          "Try the remedies on a program, and give a patch of those that help",
          "tlview fix -- python train.py\n"
          "tlview fix --calls 10 --write -- torchrun --nproc-per-node 2 train.py\n"
          "tlview fix --yes --json -- python -m models.train",
          {{"--write", "", "Apply the patch to the program's files"},
           {"--yes", "", "Do not ask before running the command", "-y"},
           {"--calls", "N", "End each run after N calls of compiled code"},
           {"--max-runs", "N", "Run the command at most N times (40)"},
           {"--time-limit", "SECONDS", "Stop trying after this long (1800)"},
           json_option<fix::Fix>()},
          run_fix,
          /*options_come_first=*/true};
}

}  // namespace tlview::cli
