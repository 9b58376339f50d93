#include <filesystem>
#include <fstream>

#include "api/check.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/files.h"
#include "cli/findings.h"
#include "cli/output_file.h"
#include "cli/rendering.h"
#include "cli/report.h"
#include "cli/system/variables.h"
#include "cli/terminal.h"
#include "report/baseline.h"

namespace tlview::cli {
namespace {

std::string render_checks(const api::Checks& answer) {
  constexpr size_t kFindingsShown = 20;
  std::string text;
  for (const api::Check& check : answer.checks) {
    text += concat(check.passed ? styled(Style::kGreen, "ok    ") : styled(Style::kRed, "FAILED"),
                   ' ', check.message, '\n');
  }
  return concat(text, render_findings(answer.causes, kFindingsShown, "--json"),
                answer.causes.empty() ? "" : "\n", styled(Style::kBold, answer.verdict), '\n');
}

// GitHub Actions names a file for each step to add to.
Status add_to_job_summary(const std::string& markdown) {
  const std::string path = variable("GITHUB_STEP_SUMMARY");
  if (path.empty()) return Done{};
  std::ofstream file(path, std::ios::app | std::ios::binary);
  file << '\n' << markdown << std::flush;
  if (!file) return Error{concat("Cannot write the job summary to ", path, '.')};
  return Done{};
}

Result<api::Limits> read_limits(const Arguments& arguments) {
  api::Limits limits;
  for (const auto& [option, limit] : {std::pair{"--max-breaks", &limits.breaks},
                                      {"--max-recompiles", &limits.recompiles},
                                      {"--max-failures", &limits.failures},
                                      {"--max-divergences", &limits.divergences},
                                      {"--max-errors", &limits.errors},
                                      {"--max-compiles", &limits.compiles}}) {
    TL_TRY(*limit, arguments.number(option));
  }
  if (const std::optional<std::string> text = arguments.value("--max-compile-seconds")) {
    const double seconds = parse_number(*text).value_or(-1);
    if (seconds < 0 || text->find_first_not_of("0123456789.e") != kNotFound) {
      return Error{
          concat("--max-compile-seconds takes a number from 0 up, not ", code(*text), ".")};
    }
    limits.compile_seconds = seconds;
  }
  return limits;
}

bool is_baseline_file(const std::string& path) {
  std::string head(64, '\0');
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && file_source(path)->read(0, head) &&
         may_be_baseline(head);
}

Status add_baseline(const std::string& path, OpenLog& log, api::CheckRequest& request) {
  if (!is_baseline_file(path)) return log.compare_with({path});
  TL_TRY(request.baseline, read_file(path));
  return Done{};
}

Result<Exit> store_baseline(const std::string& path, OpenLog& log) {
  constexpr unsigned kSharedMode = 0644;
  TL_TRY(const std::string baseline, log.ask(api::BaselineRequest()));
  std::error_code ignored;
  if (std::filesystem::exists(path, ignored)) {
    const Result<std::string> old = read_file(path);
    if (!old || !contains(*old, "\"tlview_baseline\"")) {
      return Error{path + " exists and is no baseline, so it is not replaced."};
    }
  }
  TL_CHECK(write_file(path, baseline, kSharedMode, true));
  return log.conclude(concat("Wrote ", printable(path), ".\n"));
}

std::string repository_root(const Arguments& arguments) {
  std::error_code ignored;
  const std::string workspace = variable("GITHUB_WORKSPACE");
  return arguments.value("--root").value_or(
      workspace.empty() ? std::filesystem::current_path(ignored).string() : workspace);
}

Result<Exit> run_check(const Arguments& arguments) {
  TL_TRY(const api::Limits limits, read_limits(arguments));
  const auto formats = {"--json", "--markdown", "--github", "--sarif"};
  if (std::ranges::count_if(formats, [&](const char* each) { return arguments.has(each); }) > 1) {
    return Error{"Choose one of --json, --markdown, --github and --sarif."};
  }
  const std::optional<std::string> destination = arguments.value("--write-baseline");
  const bool has_limits = limits.breaks || limits.recompiles || limits.failures ||
                          limits.divergences || limits.compile_seconds || limits.compiles;
  if (destination && (has_limits || arguments.has("--baseline") || arguments.has("--ignore"))) {
    return Error{
        "--write-baseline checks nothing. Give budgets, --baseline and --ignore to another run."};
  }
  TL_TRY(OpenLog log, OpenLog::open(arguments.operands, arguments));
  if (destination) return store_baseline(*destination, log);

  api::CheckRequest request = {.max = limits, .root = repository_root(arguments)};
  for (const std::string& rules : arguments.values("--ignore")) {
    for (const std::string_view rule : split(rules, ",")) request.ignore.emplace_back(trim(rule));
  }
  for (const char* format : api::kCheckFormats) {
    if (arguments.has(concat("--", format))) request.format = format;
  }
  if (arguments.has("--baseline"))
    TL_CHECK(add_baseline(arguments.text("--baseline"), log, request));
  TL_TRY(api::Checks answer, log.ask(request));
  const Result<Exit> status = answer.text ? log.conclude(*answer.text)
                                          : log.conclude(present(arguments, answer, render_checks));
  // The annotations are out, so this does not change the verdict.
  if (const Status added = answer.job_summary ? add_to_job_summary(*answer.job_summary) : Done{};
      !added)
    complain(added.error().message);
  return status && !answer.passed ? Exit::kCheckFailed : status;
}

}  // namespace

Command check_command() {
  return {
      "check",
      "PATH...",
      "Fail a build that is over a budget, or has anything that its baseline lacks",
      "tlview check trace/ --max-breaks 0 --max-recompiles 2\n"
      "tlview check trace/ --max-breaks 0 --ignore deliberate-break\n"
      "tlview check trace/ --write-baseline compile-baseline.json\n"
      "tlview check trace/ --baseline compile-baseline.json --github",
      report_options<api::Checks>(
          {{"--max-breaks", "N", "Allow this many places with a graph break"},
           {"--max-recompiles", "N", "Allow this many recompiles"},
           {"--max-compiles", "N", "Allow this many compiles in all"},
           {"--max-compile-seconds", "S", "Allow this much compile time"},
           {"--max-failures", "N", "Allow this many failed compiles; by default 0"},
           {"--max-errors", "N", "Allow this many other errors; by default 0"},
           {"--max-divergences", "N", "Allow this many divergences of ranks; by default 0"},
           {"--ignore", "RULE,...", "Leave out these rules' findings, and what follows from them"},
           {"--baseline", "PATH", "Fail on anything that this baseline or log lacks"},
           {"--write-baseline", "FILE", "Store this run as a baseline, and check nothing"},
           {"--markdown", "", "Print Markdown, for a job summary or a comment"},
           {"--github", "", "Print GitHub Actions annotations, and write the job summary"},
           {"--sarif", "", "Print a SARIF 2.1.0 log, for code scanning"},
           {"--root", "DIR", "Where the repository was when the log was recorded"}}),
      run_check};
}

}  // namespace tlview::cli
