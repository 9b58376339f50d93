#pragma once

#include "analysis/comm/dump.h"
#include "api/request.h"

namespace tlview {

// The first of the dumps that the request selects.
Result<const Dump*> selected_dump(const Request& request);

struct SelectedModule {
  const Dump& dump;
  uint32_t index;
};

// The module of that dump whose name is in the parameter; the root if there is none.
Result<SelectedModule> selected_module(const Request& request, const char* parameter);
// Nothing for any other word.
std::optional<ModulePass> selected_pass(const Request& request);

Json to_json(const Collectives& counts);
// Its checkpointing is null below the noise level that shows it.
Json describe_counts(const Dump& dump, const PassCounts& counts);
// What a row of the tree and an entry of the whole list have in common.
Json describe_module(const Dump& dump, uint32_t index);

}  // namespace tlview
