#include <ctime>

#include "api/privacy/issue_text.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/output_file.h"
#include "cli/rendering.h"
#include "cli/sharing/review.h"
#include "cli/sharing/viewer_link.h"
#include "cli/system/clock.h"
#include "cli/system/dialogue.h"
#include "cli/terminal.h"

namespace tlview::cli {
namespace {

struct BugReport {
  TL_OBJECT(BugReport);
  TL_INLINE(SharedLog, log);
  TL_FIELD(Text, file);
  TL_FIELD(Text, link);
  TL_FIELD(Text, issue_text);
};

std::string advice_on_attaching(const std::string& path, const api::Redaction& redaction) {
  return concat(
      "Wrote ", printable(path), " (", format_bytes(redaction.bytes), "). ",
      redaction.bytes <= redaction.attachment_limit
          ? "Attach it to the issue, and paste in the text.\n"
          : "That is too large to attach: try --rank N, a higher level, or tlview share.\n");
}

Result<Exit> run_rage(const Arguments& arguments) {
  const std::string path =
      arguments.value("--output")
          .value_or(local_time(std::time(nullptr), "torch-trace-%Y%m%d-%H%M%S.log.gz"));
  if (!path.ends_with(".gz")) return Error{"The file is packed with gzip. End its name in .gz."};
  // A name that will not do is refused before the questions, not after them.
  if (const auto trial = OutputFile::create(path, 0, arguments.has("--force")); !trial) {
    return trial.error();
  }
  Result<Review> review = Review::begin(arguments, can_ask());
  if (!review) return review.error();
  review->request.with_report = true;
  const Result<api::Redaction> redaction = review->redact_into(path);
  if (!redaction) return redaction.error();

  const api::IssueText issue =
      *api::answer(api::IssueTextRequest{.report = text_of(redaction->report),
                                         .fingerprint = redaction->fingerprint,
                                         .level = redaction->level,
                                         .attachment = after_last(path, "/"),
                                         .viewer = viewer_address()});
  tell(advice_on_attaching(path, *redaction) + '\n');
  const BugReport bug = {SharedLog::of(*redaction), path, issue.link, issue.text};
  return review->original().conclude(arguments.has("--json") ? api::write_answer(bug, 1) + '\n'
                                                             : concat(issue.text));
}

}  // namespace

Command rage_command() {
  return {"rage",
          "[PATH...]",
          "Make a bug report: a redacted file to attach, and the text to go with it",
          "tlview rage\n"
          "tlview rage --last --level source -o report.log.gz > issue.md",
          review_options({{"--output", "FILE", "Where to write; it ends in .gz", "-o"},
                          {"--force", "", "Replace FILE if it exists"}},
                         json_option<BugReport>()),
          run_rage};
}

}  // namespace tlview::cli
