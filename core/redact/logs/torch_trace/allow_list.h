#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "analysis/analyses.h"

namespace tlview::redact {

// The `structure` level: cuts a TORCH_TRACE log down to what diagnosis needs. What is not named
// here is dropped, so record kinds and fields that tlview has never seen cannot get through.
class AllowList {
 public:
  explicit AllowList(Analyses& analyses);

  // Each gives what is left of a record, or nothing if it is to go.
  std::optional<std::string> body(const Process& process, const Record& record,
                                  std::string_view kind, std::string_view json);
  std::optional<std::string> payload(const Process& process, const Record& record,
                                     std::string_view text) const;

 private:
  using Sources = std::set<std::string, std::less<>>;

  const Sources* changed_sources(const Process& process, const Record& record) const;
  bool describes_changed_input(const Process& process, const Record& record, std::string_view json);

  // For each function that recompiled: the values whose change made it.
  std::map<std::pair<const Process*, std::optional<uint32_t>>, Sources> changed_;
  // For the compile being read: the tensor descriptions that are of those values.
  const Compile* described_compile_ = nullptr;
  std::set<std::string> wanted_descriptions_;
};

}  // namespace tlview::redact
