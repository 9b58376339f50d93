#include "base/text.h"
#include "base/wording.h"
#include "cli/commands/commands.h"
#include "cli/github/gists.h"
#include "cli/rendering.h"
#include "cli/sharing/review.h"
#include "cli/sharing/viewer_link.h"
#include "cli/system/descriptor.h"
#include "cli/system/dialogue.h"
#include "cli/system/scratch_directory.h"
#include "cli/terminal.h"
#include "gist/gist.h"

namespace tlview::cli {
namespace {

struct Upload {
  Json redaction;
  Json gist;
};

// The file is gone before the question is put, so that a Ctrl-C in answer leaves nothing behind.
Result<Upload> prepare_upload(Review& review) {
  const Result<ScratchDirectory> scratch = ScratchDirectory::create();
  if (!scratch) return scratch.error();
  const std::string path = scratch->path() + "/shared.log.gz";
  Result<Json> redaction = review.redact_into(path, gist::kMaxBytes);
  if (!redaction) return redaction.error();
  const Result<std::string> bytes = Descriptor::open_to_read(path).read_all();
  if (!bytes) return bytes.error();
  Result<Json> packed = gist::pack(*bytes, text_of((*redaction)["fingerprint"]));
  if (!packed) return packed.error();
  return Upload{std::move(*redaction), std::move(*packed)};
}

std::string render_shared(const std::string& url, const ViewerLink& link) {
  return concat("Gist:   ", printable(url), "\nViewer: ", link.viewer.empty() ? "add " : "",
                link.text(),
                link.viewer.empty() ? " to the address of any copy of the tlview page\n" : "\n");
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

  tell(concat("This sends ", format_bytes(upload->redaction["bytes"].get<uint64_t>()), " to ",
              printable(github_api()), " as a secret gist, using ", token->origin,
              ".\nA secret gist is not listed, but anyone who has the link can read it.\n"));
  if (!has_agreed && !confirm("Upload it?")) return Error{"Nothing was uploaded."};
  const Result<std::string> url = create_gist(upload->gist, *token);
  if (!url) return url.error();

  const auto link = ViewerLink::by_address(*url);
  if (!arguments.has("--json")) return review->original().conclude(render_shared(*url, link));
  Json answer = shareable_facts(upload->redaction);
  answer.update({{"gist", *url}, {"link", link.text()}});
  return review->original().conclude(to_text(answer, 1) + '\n');
}

}  // namespace

Command share_command() {
  return {"share",
          "[PATH...]",
          "Upload a redacted log to a secret gist, after showing what it holds",
          "tlview share\n"
          "tlview share trace/ --level structure --yes",
          review_options({{"--yes", "", "Upload without asking anything"}}),
          run_share};
}

}  // namespace tlview::cli
