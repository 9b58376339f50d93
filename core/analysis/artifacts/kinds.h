#pragma once

#include <string_view>

#include "store/record.h"

namespace tlview {

// In the order of the pipeline.
enum class Stage : uint8_t { kDynamo, kAotAutograd, kInductor, kWrappers, kGuards, kOther };

std::string_view name_of(Stage stage);

struct ArtifactKind {
  Stage stage = Stage::kOther;
  std::string_view language = "text";
  std::string_view description;  // empty for a kind that tlview does not know
};

ArtifactKind kind_of(const RecordType& type);

}  // namespace tlview
