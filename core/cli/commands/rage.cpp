#include <ctime>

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
#include "report/markdown.h"

namespace tlview::cli {
namespace {

// From the file that will be attached, so that the text cannot say what redaction took out.
Result<std::string> issue_text(const std::string& path, const Json& redaction,
                               const ViewerLink& link) {
  Result<OpenLog> redacted = OpenLog::open(std::vector{path}, {});
  if (!redacted) return redacted.error();
  const Result<std::string> summary = redacted->content({{"query", "markdown"}});
  if (!summary) return summary.error();
  const std::string how_to_open =
      link.viewer.empty()
          ? concat("add `", link.fragment, "` to the address of any copy of the tlview page")
          : concat("[open the viewer](", link.text(), ')');
  return concat(*summary, "\nThe log is attached as ", markdown_text(code(after_last(path, "/"))),
                ", redacted at level `", text_of(redaction["level"]), "`. To explore it, ",
                how_to_open, " and drop the file there, or run `tlview` on it.\n");
}

std::string advice_on_attaching(const std::string& path, const Json& redaction) {
  const auto bytes = redaction["bytes"].get<uint64_t>();
  const std::string wrote = concat("Wrote ", printable(path), " (", format_bytes(bytes), "). ");
  if (bytes <= redaction["attachment_limit"].get<uint64_t>()) {
    return wrote + "Attach it to the issue, and paste in the text.\n";
  }
  return wrote + "That is too large to attach: try --rank N, a higher level, or tlview share.\n";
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
  Result<Json> redaction = review->redact_into(path);
  if (!redaction) return redaction.error();

  const auto link = ViewerLink::by_fingerprint(text_of((*redaction)["fingerprint"]));
  const Result<std::string> text = issue_text(path, *redaction, link);
  if (!text) return text.error();
  tell(advice_on_attaching(path, *redaction) + '\n');
  if (!arguments.has("--json")) return review->original().conclude(*text);
  Json answer = shareable_facts(*redaction);
  answer.update({{"file", path}, {"link", link.text()}, {"issue_text", *text}});
  return review->original().conclude(to_text(answer, 1) + '\n');
}

}  // namespace

Command rage_command() {
  return {"rage",
          "[PATH...]",
          "Make a bug report: a redacted file to attach, and the text to go with it",
          "tlview rage\n"
          "tlview rage --last --level source -o report.log.gz > issue.md",
          review_options({{"--output", "FILE", "Where to write; it ends in .gz", "-o"},
                          {"--force", "", "Replace FILE if it exists"}}),
          run_rage};
}

}  // namespace tlview::cli
