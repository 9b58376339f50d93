#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/environment/environment.h"
#include "base/fields.h"

namespace tlview {

struct ValueChange {
  TL_OBJECT(ValueChange, "A side with no value has the default, or lacks the variable.");
  TL_FIELD(std::string, name);
  TL_FIELD(std::optional<std::string>, was);
  TL_FIELD(std::optional<std::string>, now);
};

// Only what both logs tell. Where a run keeps its files is no change.
struct SettingChanges {
  std::vector<ValueChange> versions;
  std::vector<ValueChange> config;
  std::vector<ValueChange> variables;

  static SettingChanges between(const Environment& was, const Environment& now);
};

}  // namespace tlview
