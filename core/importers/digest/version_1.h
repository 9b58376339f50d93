#pragma once

#include <map>

#include "importers/digest/decoder.h"

namespace tlview::digest {

// Version 1 has the same index, but kept its facts as the payloads and fields of records.
class Upgrader {
 public:
  explicit Upgrader(StringPool& strings) : strings_(strings) {}

  // Adds the records and facts to what the decoder made of the same line.
  void upgrade(JsonValue line, EntryDecoder& decoder, Entry& entry);

 private:
  StringPool& strings_;
  std::map<KeptType, uint32_t> types_;
};

}  // namespace tlview::digest
