#pragma once

#include "api/common/objects.h"

namespace tlview::api {

struct DigestRequest {
  TL_OBJECT(DigestRequest, "Gives the digest of the log, as a file.");
};

Result<std::string> answer(const DigestRequest& request, const Context& context);

// Fails, rather than let a query find nothing where a digest has left everything out. `subject` is
// the compile's key or the artifact's name that it is about, if any.
Status check_digests_can_answer(std::string_view query, std::string_view subject,
                                const Processes& processes);

}  // namespace tlview::api
