#include "api/privacy/issue_text.h"
#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/github/gists.h"
#include "cli/sharing/review.h"
#include "cli/sharing/viewer_link.h"
#include "cli/system/descriptor.h"
#include "cli/system/dialogue.h"
#include "cli/system/scratch_directory.h"
#include "cli/terminal.h"
#include "gist/gist.h"

namespace tlview::cli {
namespace {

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
  const Result<ScratchDirectory> scratch = ScratchDirectory::create();
  if (!scratch) return scratch.error();
  const std::string path = scratch->path() + "/shared.log.gz";
  const Result<api::Redaction> redaction = review.redact_into(path, gist::kMaxBytes);
  if (!redaction) return redaction.error();
  const Result<std::string> bytes = Descriptor::open_to_read(path).read_all();
  if (!bytes) return bytes.error();
  Result<Json> packed = gist::pack(*bytes, redaction->fingerprint);
  if (!packed) return packed.error();
  return Upload{SharedLog::of(*redaction), std::move(*packed)};
}

std::string render_shared(const SharedGist& shared) {
  return concat("Gist:   ", shared.gist, "\nViewer: ",
                shared.link.starts_with('#')
                    ? concat("add ", shared.link, " to the address of any copy of the tlview page")
                    : concat(shared.link),
                '\n');
}

Result<Exit> run_share(const Arguments& arguments) {
  const bool has_agreed = arguments.has("--yes");
  if (!has_agreed && !can_ask()) {
    return Error{
        "share asks before it uploads, and there is no terminal to ask on. "
        "Look at tlview privacy, then add --yes."};
  }
  const Result<Token> token = find_token();
  if (!token) return token.error();
  Result<Review> review = Review::begin(arguments, !has_agreed);
  if (!review) return review.error();
  const Result<Upload> upload = prepare_upload(*review);
  if (!upload) return upload.error();

  tell(concat("This sends ", format_bytes(upload->log.bytes), " to ", printable(github_api()),
              " as a secret gist, using ", token->origin,
              ".\nA secret gist is not listed, but anyone who has the link can read it.\n"));
  if (!has_agreed && !confirm("Upload it?")) return Error{"Nothing was uploaded."};
  const Result<std::string> url = create_gist(upload->gist, *token);
  if (!url) return url.error();

  const api::IssueText issue =
      *api::answer(api::IssueTextRequest{.gist = *url, .viewer = viewer_address()});
  SharedGist shared = {upload->log, *url, issue.link};
  return review->original().conclude(present(arguments, shared, render_shared));
}

}  // namespace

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
