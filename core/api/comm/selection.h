#pragma once

#include "analysis/comm/dump.h"
#include "api/comm/comm.h"

// What the answers about dumps have in common.
namespace tlview::api {

// The first of the dumps that the scope selects.
Result<const Dump*> selected_dump(const Context& context);

struct SelectedModule {
  const Dump& dump;
  uint32_t index;

  const tlview::Module& module() const { return dump.tree.modules[index]; }
};

// The root of that dump for no name.
Result<SelectedModule> selected_module(const Context& context, std::string_view fqn);

CollectiveCounts to_counts(const Collectives& counts);
PassCounts describe_counts(const Dump& dump, const tlview::PassCounts& counts);
Module describe_module(const Dump& dump, uint32_t index);

}  // namespace tlview::api
