#include <filesystem>

#include "api/privacy/issue_text.h"
#include "base/text.h"
#include "cli/browser/viewer.h"
#include "cli/commands/commands.h"
#include "cli/redaction.h"
#include "cli/report.h"

namespace tlview::cli {
namespace {

Result<Exit> run_privacy(const Arguments& arguments) {
  return report(arguments, api::PrivacyRequest{arguments.values("--word")}, render_privacy);
}

std::string render_with_link(const api::Redaction& redaction) {
  const api::IssueText issue = *api::answer(
      api::IssueTextRequest{.fingerprint = redaction.fingerprint, .viewer = viewer_address()});
  return concat(render_redaction(redaction),
                "\nThe link that goes with the copy: ", render_link(issue.link), '\n');
}

Result<Exit> run_redact(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.value("--output");
  if (!path) return Error{"Name the file to write: -o redacted.log.gz"};
  if (path->ends_with(".zip")) return Error{"tlview packs with gzip. End the name in .gz."};
  TL_TRY(api::RedactRequest request, redaction_request(arguments));
  TL_TRY(OpenLog log, OpenLog::open(arguments.operands, arguments));
  std::error_code ignored;
  request.by_process =
      !std::filesystem::path(*path).has_filename() || std::filesystem::is_directory(*path, ignored);
  if (request.by_process && arguments.has("--rank"))
    return Error{"With --rank, name a file to write."};
  TL_TRY(api::Redaction redaction, write_redacted(log, request, *path, arguments));
  return log.conclude(present(arguments, redaction, render_with_link));
}

}  // namespace

Command privacy_command() {
  return {"privacy",
          "PATH...",
          "Show what a log gives away",
          "tlview privacy trace/\n"
          "tlview privacy trace/ --word codename",
          report_options<api::Privacy>({{"--word", "TEXT", "Also look for TEXT; may be repeated"}}),
          run_privacy};
}

Command redact_command() {
  return {
      "redact",
      "PATH... -o FILE",
      "Write a copy with what is private taken out",
      "tlview redact trace/ -o shared.log.gz\n"
      "tlview redact trace/ -o shared.log.gz --level source --word codename --mapping names.json",
      report_options<api::Redaction>(redaction_options(
          {{"--output", "FILE",
            "Where to write: gzip if it ends in .gz, a file for each rank if in /", "-o"},
           {"--force", "", "Replace FILE if it exists"}})),
      run_redact};
}

}  // namespace tlview::cli
