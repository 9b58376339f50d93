#pragma once

#include <optional>
#include <set>
#include <string>

#include "analysis/common/analyses.h"
#include "redact/logs/outlines.h"

namespace tlview::redact {

// The `structure` level: cuts a TORCH_TRACE log down to what diagnosis needs. What the table of
// kinds does not name is dropped, so kinds and fields that tlview has never seen cannot get
// through.
class AllowList {
 public:
  explicit AllowList(Analyses& analyses) : changed_(analyses) {}

  // Each gives what is left of a record, or nothing if it is to go.
  std::optional<std::string> body(const Process& process, const Record& record,
                                  std::string_view kind, std::string_view json);
  std::optional<std::string> payload(const Process& process, const Record& record,
                                     std::string_view text) const;

 private:
  bool describes_changed_input(const Process& process, const Record& record, std::string_view json);

  ChangedSources changed_;
  // For the compile being read: the tensor descriptions that are of those values.
  const Compile* described_compile_ = nullptr;
  std::set<std::string> wanted_descriptions_;
};

}  // namespace tlview::redact
