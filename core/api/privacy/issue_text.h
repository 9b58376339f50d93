#pragma once

#include "api/privacy/privacy.h"

namespace tlview::api {

struct IssueTextRequest {
  TL_OBJECT(IssueTextRequest, "Words a bug report about a redacted log.");
  TL_FIELD(Text, report, "From the answer to `redact`, as are the next two.");
  TL_FIELD(Text, fingerprint);
  TL_FIELD(Level, level);
  TL_OPTIONAL(Text, attachment, "The name of the file, if it is attached.");
  TL_OPTIONAL(Text, gist, "Or else the address of its gist.");
  TL_OPTIONAL(Text, viewer, "Where the page is hosted.");
};

struct IssueText {
  TL_OBJECT(IssueText);
  TL_FIELD(Text, text);
  TL_FIELD(Text, link, "It opens the log in the viewer. With no viewer, it is only a fragment.");
};

Result<IssueText> answer(const IssueTextRequest& request);

}  // namespace tlview::api
