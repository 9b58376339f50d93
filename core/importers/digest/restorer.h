#pragma once

#include <map>
#include <span>

#include "importers/digest/decoder.h"
#include "importers/digest/layout.h"

namespace tlview::digest {

// Puts what digests kept into the store, where it stands for the logs that it came from.
class Restorer {
 public:
  explicit Restorer(Log& log) : log_(log) {}

  // Takes all the entries of one digest. Adds nothing, and returns false, if they do not fit
  // together.
  bool restore(std::span<Entry> entries, const Input& digest);

  SharedStacks stacks;

 private:
  Record blank_record(const KeptType& type);
  void add_file(KeptFile& file, const Input& digest);

  Log& log_;
  std::map<KeptType, const RecordType*> types_;
};

}  // namespace tlview::digest
