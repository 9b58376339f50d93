#include "api/privacy/issue_text.h"

#include "base/percent_encoding.h"
#include "base/text.h"
#include "base/wording.h"
#include "report/markdown.h"

namespace tlview::api {

// A link with a fingerprint asks for the file, and checks that it is the same. See
// docs/reference/links.md.
Result<IssueText> answer(const IssueTextRequest& request) {
  const bool is_gist = !request.gist.empty();
  const std::string origin = percent_encoded(is_gist ? request.gist : request.fingerprint, "-.:/");
  const std::string link = concat(request.viewer, is_gist ? "#v=1&url=" : "#v=1&log=", origin);
  const std::string where = is_gist ? concat("in [a gist](", origin, ')')
                                    : "attached as " + markdown_text(code(request.attachment));
  const std::string how =
      request.viewer.empty()
          ? concat("add `", link, "` to the address of any copy of the tlview page")
          : concat("[open the viewer](", link, ')');
  return IssueText{
      .text = concat(request.report, "\nThe log is ", where, ", redacted at level `", request.level,
                     "`. To explore it, ", how, is_gist ? "" : " and drop the file there",
                     ", or run `tlview` on it.\n"),
      .link = link};
}

}  // namespace tlview::api
