#include "api/wording.h"

#include "base/wording.h"

namespace tlview::api {

Result<Wording> answer(const WordingRequest& request) {
  return Wording{.seconds = to_list(request.seconds, format_seconds),
                 .bytes = to_list(request.bytes, format_bytes)};
}

}  // namespace tlview::api
