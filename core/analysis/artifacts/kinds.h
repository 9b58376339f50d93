#pragma once

#include <string_view>

#include "store/record.h"
#include "store/record_kinds.h"

namespace tlview {

struct ArtifactKind {
  Stage stage = Stage::kOther;
  std::string_view language = "text";
  std::string_view description;  // empty for a kind that tlview does not know
};

ArtifactKind kind_of(const RecordType& type);

}  // namespace tlview
