#pragma once

#include <map>

#include "analysis/common/analyses.h"
#include "analysis/recompiles/recompiles.h"
#include "base/string_map.h"
#include "importers/digest/layout.h"

namespace tlview::digest {

// Decides what a digest keeps. The text of its entries lasts as long as it does.
class Reducer {
 public:
  explicit Reducer(Analyses& analyses);

  Entry reduce(const Process& process);

 private:
  KeptCompile reduce(const Compile& compile, Entry& entry);
  KeptMetrics reduce(const Metrics& metrics, const Process& process);
  std::optional<KeptRecord> reduce(const Record& record, const Process& process);
  void keep_fields(std::string_view name, const std::vector<Field>& fields, KeptCompile& kept);
  void keep_fields(const std::vector<Field>& fields, KeptRecord& kept);

  Analyses& analyses_;
  StringPool strings_;
  StringMap<uint32_t> stacks_;
  std::map<const Compile*, const Recompile*> recompiles_;
};

}  // namespace tlview::digest
