#include <ctime>
#include <filesystem>

#include "api/privacy/issue_text.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/browser/viewer.h"
#include "cli/commands/commands.h"
#include "cli/github/gists.h"
#include "cli/output_file.h"
#include "cli/redaction.h"
#include "cli/rendering.h"
#include "cli/review.h"
#include "cli/system/clock.h"
#include "cli/system/descriptor.h"
#include "cli/system/dialogue.h"
#include "cli/system/scratch_directory.h"
#include "cli/terminal.h"
#include "gist/gist.h"

// `rage` and `share`, which review a log before it leaves the machine.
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
  TL_CHECK(OutputFile::create(path, 0, arguments.has("--force")));
  TL_TRY(Review review, Review::begin(arguments, can_ask()));
  review.request.with_report = true;
  TL_TRY(const api::Redaction redaction, review.redact_into(path));

  const api::IssueText issue = *api::answer(
      api::IssueTextRequest{.report = text_of(redaction.report),
                            .fingerprint = redaction.fingerprint,
                            .level = redaction.level,
                            .attachment = std::filesystem::path(path).filename().string(),
                            .viewer = viewer_address()});
  tell(advice_on_attaching(path, redaction) + '\n');
  const BugReport bug = {SharedLog::of(redaction), path, issue.link, issue.text};
  return review.original().conclude(arguments.has("--json") ? as_json(bug) : concat(issue.text));
}

struct SharedGist {
  TL_OBJECT(SharedGist);
  TL_INLINE(SharedLog, log);
  TL_FIELD(Text, gist);
  TL_FIELD(Text, link);
};

struct Upload {
  SharedLog log;
  Json gist;
};

// The file is gone before the question is put, so that a Ctrl-C in answer leaves nothing behind.
Result<Upload> prepare_upload(Review& review) {
  TL_TRY(const ScratchDirectory scratch, ScratchDirectory::create());
  const std::string path = scratch.path() + "/shared.log.gz";
  TL_TRY(const api::Redaction redaction, review.redact_into(path, gist::kMaxBytes));
  TL_TRY(const std::string bytes, Descriptor::open_to_read(path).read_all());
  TL_TRY(Json packed, gist::pack(bytes, redaction.fingerprint));
  return Upload{SharedLog::of(redaction), std::move(packed)};
}

std::string render_shared(const SharedGist& shared) {
  return concat("Gist:   ", shared.gist, "\nViewer: ", render_link(shared.link), '\n');
}

Result<Exit> run_share(const Arguments& arguments) {
  const bool has_agreed = arguments.has("--yes");
  if (!has_agreed && !can_ask()) {
    return Error{
        "share asks before it uploads, and there is no terminal to ask on. "
        "Look at tlview privacy, then add --yes."};
  }
  TL_TRY(const Token token, find_token(github_api()));
  TL_TRY(Review review, Review::begin(arguments, !has_agreed));
  TL_TRY(const Upload upload, prepare_upload(review));

  tell(concat("This sends ", format_bytes(upload.log.bytes), " to ", printable(github_api()),
              " as a secret gist, using ", token.origin,
              ".\nA secret gist is not listed, but anyone who has the link can read it.\n"));
  if (!has_agreed && !confirm("Upload it?")) return Error{"Nothing was uploaded."};
  TL_TRY(const std::string url, create_gist(upload.gist, token));

  const api::IssueText issue =
      *api::answer(api::IssueTextRequest{.gist = url, .viewer = viewer_address()});
  SharedGist shared = {upload.log, url, issue.link};
  return review.original().conclude(present(arguments, shared, render_shared));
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

Command share_command() {
  return {
      "share",
      "[PATH...]",
      "Upload a redacted log to a secret gist, after showing what it holds",
      "tlview share\n"
      "tlview share trace/ --level structure --yes",
      review_options({{"--yes", "", "Upload without asking anything"}}, json_option<SharedGist>()),
      run_share};
}

}  // namespace tlview::cli
