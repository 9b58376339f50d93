#include "api/wording.h"

#include "base/ranges.h"
#include "base/wording.h"

namespace tlview::api {

Result<Wording> answer(const WordingRequest& request) {
  return Wording{.seconds = map_each(request.seconds, format_seconds),
                 .bytes = map_each(request.bytes, format_bytes)};
}

}  // namespace tlview::api
