#include "cli/fix/local_workbench.h"

#include <algorithm>
#include <filesystem>

#include "base/json_writer.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/files.h"
#include "cli/fix/diagnosis.h"
#include "cli/fix/rendering.h"
#include "cli/output_file.h"
#include "cli/system/dialogue.h"
#include "cli/system/file_system.h"
#include "cli/system/programs.h"
#include "cli/system/variables.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

struct Probed {
  TL_OBJECT(Probed);
  TL_FIELD(uint64_t, work);
  TL_FIELD(std::optional<Seconds>, step_seconds);
};

// The probe marks each process that it ends. What a launcher makes of that is no failure.
bool was_cut_short(const std::string& folder) {
  std::error_code ignored;
  return std::ranges::any_of(std::filesystem::directory_iterator(folder, ignored),
                             [](const auto& each) { return each.path().extension() == ".cut"; });
}

}  // namespace

LocalWorkbench::LocalWorkbench(std::vector<std::string> command, FixLimits limits,
                               std::string folder, std::string package)
    : command_(std::move(command)),
      limits_(limits),
      editor_{.package = std::move(package), .folder = std::move(folder)},
      deadline_(Clock::now() + limits.time) {
  set_variable("PYTHONDONTWRITEBYTECODE", "1");
  if (variable("PYTHONHASHSEED").empty()) set_variable("PYTHONHASHSEED", "0");
}

std::string LocalWorkbench::spent_limit() const {
  if (runs_ >= limits_.runs)
    return concat("The limit of ", count_of(runs_, "run"), " was reached (--max-runs).");
  return Clock::now() < deadline_ ? "" : "The time limit was reached (--time-limit).";
}

std::string LocalWorkbench::folder_of_draft(const std::string& draft) const {
  return draft.empty() ? editor_.folder + "/unedited" : draft;
}

Result<fix::Execution> LocalWorkbench::execute(const std::string& draft, bool is_eager) {
  fix::Execution execution = {.name = concat(editor_.folder, "/run_", ++runs_), .draft = draft};
  if (draft.empty()) {
    tell(concat("Running the program ",
                is_eager     ? "with the compiler off"
                : runs_ == 1 ? "as it is"
                             : "again, to see what varies by itself",
                ".\n"));
  }
  TL_CHECK(run_command(execution, is_eager));
  if (runs_ == 1) TL_CHECK(check_first(execution));
  if (execution.is_timed_out) return execution;
  TL_CHECK(diagnose(execution));
  TL_TRY(const Probed probed, editor_.ask<Probed>({{"query", "measure"}, {"run", execution.name}}));
  execution.measures.work = probed.work;
  execution.measures.step_seconds = probed.step_seconds;
  std::error_code ignored;
  std::filesystem::remove_all(trace_folder_of(execution), ignored);  // it may be large
  return execution;
}

Status LocalWorkbench::run_command(fix::Execution& execution, bool is_eager) {
  const std::string& folder = execution.name;
  if (!make_private_directory(folder)) return cannot("create " + folder);
  const Json settings = {{"draft", folder_of_draft(execution.draft)},
                         {"calls", limits_.calls ? Json(*limits_.calls) : Json()},
                         {"is_eager", is_eager},
                         {"draws_as_eager", true},
                         {"first_run", first_run_}};
  TL_CHECK(write_file(folder + "/settings.json", to_text(settings), kOwnerOnly, false));
  const Descriptor output = Descriptor::create(folder + "/output.txt");
  const Descriptor errors = Descriptor::create(errors_file_of(execution));
  if (!output || !errors) return cannot("write in " + folder);
  set_variable("TORCH_TRACE", trace_folder_of(execution));
  set_variable("TLVIEW_FIX_RUN", folder);

  const Clock::time_point started = Clock::now();
  const Clock::time_point deadline =
      patience_ ? std::min(deadline_, started + *patience_) : deadline_;
  TL_TRY(const std::optional<Ending> ending, run_supervised(command_, output, errors, [&] {
           return HeldInterrupts::is_one_waiting() || Clock::now() > deadline;
         }));
  if (HeldInterrupts::is_one_waiting()) return Error{"Interrupted."};
  if (!patience_) patience_ = 5 * (Clock::now() - started) + std::chrono::minutes(2);
  execution.is_timed_out = !ending;
  execution.measures.succeeded = ending && (ending->succeeded() || was_cut_short(folder));
  if (ending && !execution.measures.succeeded) execution.error = last_words(execution, *ending);
  return Done{};
}

Status LocalWorkbench::check_first(const fix::Execution& execution) {
  if (execution.is_timed_out) {
    return Error{
        "The first run did not end within the time limit. Add --calls 10 to end each run after ten "
        "compiled calls, or raise --time-limit."};
  }
  const Result<std::string> interpreter = read_file(execution.name + "/interpreter");
  if (!interpreter) {
    return Error{execution.measures.succeeded
                     ? "The command did not import PyTorch, in a Python 3.10 or later that was "
                       "started on this machine without -E, -I or -S."
                     : "The command failed before it had imported PyTorch. " + execution.error};
  }
  editor_.interpreter = *interpreter;
  first_run_ = execution.name;
  return Done{};
}

Result<fix::Edit> LocalWorkbench::edit(const fix::Execution& base, const api::Finding& finding,
                                       const Remedy& remedy) {
  if (HeldInterrupts::is_one_waiting()) return Error{"Interrupted."};
  return editor_.ask<fix::Edit>({{"query", "edit"},
                                 {"run", base.name},
                                 {"draft", folder_of_draft(base.draft)},
                                 {"into", concat(editor_.folder, "/draft_", ++drafts_)},
                                 {"remedy", Json::parse(write_json(remedy))},
                                 {"place", Json::parse(write_json(finding.user_place))}});
}

Result<fix::Comparison> LocalWorkbench::compare(const fix::Execution& reference,
                                                const fix::Execution& other,
                                                const fix::Execution* repeat) {
  const bool are_whole = reference.measures.succeeded && other.measures.succeeded;
  return editor_.ask<fix::Comparison>({{"query", "compare"},
                                       {"reference", reference.name},
                                       {"run", other.name},
                                       {"repeat", repeat != nullptr ? repeat->name : ""},
                                       {"draft", folder_of_draft(other.draft)},
                                       {"is_partial", !are_whole}});
}

void LocalWorkbench::announce(const fix::Trial& trial) {
  tell(printable(concat("Run ", runs_, ": ", render_trial_briefly(trial), '\n')));
}

Result<Patch> LocalWorkbench::patch_of(const fix::Execution& execution) {
  return editor_.ask<Patch>({{"query", "patch"}, {"draft", folder_of_draft(execution.draft)}});
}

}  // namespace tlview::cli
