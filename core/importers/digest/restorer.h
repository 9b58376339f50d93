#pragma once

#include <map>
#include <span>

#include "base/string_map.h"
#include "importers/digest/layout.h"

namespace tlview::digest {

// Puts what digests kept back into the model, where it stands for the logs that it came from.
class Restorer {
 public:
  explicit Restorer(Log& log) : log_(log) {}

  // Takes all the entries of one digest. Adds nothing, and returns false, if they do not fit
  // together.
  bool restore(std::span<Entry> entries, const Input& digest);

 private:
  class Reader;

  const Stack* keep(Stack stack);
  void add_file(KeptFile& file, const Input& digest);
  void add_process(KeptProcess& kept, std::span<const Stack* const> stacks);
  void add_compile(KeptCompile& kept, Process& process, Reader& reader);
  uint32_t add_record(KeptRecord kept, Compile* compile, Process& process, Reader& reader);

  Log& log_;
  // The ranks of a job have nearly all of these in common.
  StringMap<const Stack*> stacks_;
  std::map<std::pair<std::string_view, std::string_view>, const RecordType*> types_;
};

}  // namespace tlview::digest
