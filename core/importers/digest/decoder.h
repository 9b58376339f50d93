#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "importers/digest/layout.h"

namespace tlview::digest {

// Takes one digest's lines in order, since each refers to the strings of those before it.
class EntryDecoder {
 public:
  explicit EntryDecoder(StringPool& pool) : pool_(pool) {}

  // Nothing if the line is not as the layout says.
  std::optional<Entry> decode(std::string_view line);

 private:
  StringPool& pool_;
  std::vector<std::string_view> strings_;
};

}  // namespace tlview::digest
