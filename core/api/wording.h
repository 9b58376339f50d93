#pragma once

#include "api/common/objects.h"

namespace tlview::api {

struct WordingRequest {
  TL_OBJECT(WordingRequest, "Words times and sizes, as every answer's sentences have them.");
  TL_OPTIONAL(std::vector<double>, seconds);
  TL_OPTIONAL(std::vector<uint64_t>, bytes);
};

struct Wording {
  TL_OBJECT(Wording);
  TL_FIELD(Texts, seconds);
  TL_FIELD(Texts, bytes);
};

Result<Wording> answer(const WordingRequest& request);

}  // namespace tlview::api
