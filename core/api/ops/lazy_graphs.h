#pragma once

#include "analysis/ops/lazy_graphs.h"
#include "api/common/objects.h"

namespace tlview::api {

struct ForcingLine {
  TL_OBJECT(ForcingLine, "A line that made the device run what had been traced so far.");
  TL_FIELD(Place, place);
  TL_FIELD(TextOrNull, cause);
  TL_FIELD(bool, is_cause_inferred);
  TL_FIELD(bool, reads_value);
  TL_FIELD(uint64_t, compiles);
  TL_FIELD(uint64_t, executions);
  TL_FIELD(uint64_t, graphs, "Different ones.");
};

struct GraphRun {
  TL_OBJECT(GraphRun, "A compile or an execution of a graph.");
  TL_FIELD(uint32_t, index);
  TL_FIELD(uint32_t, forced_by, "An index into `lines`.");
  TL_FIELD(Place, place);
  TL_FIELD(TextOrNull, cause);
  TL_FIELD(bool, is_compile);
  TL_FIELD(bool, is_execution);
  TL_FIELD(bool, is_unexpected);
  TL_FIELD(std::optional<uint32_t>, repeat_of);
  TL_FIELD(std::optional<uint32_t>, previous, "The run of the last other graph from its line.");
  TL_FIELD(std::optional<GraphDifference>, difference, "From that run.");
  TL_FIELD(TextOrNull, name);
  TL_FIELD(TextOrNull, hash);
  TL_FIELD(std::optional<uint32_t>, inputs);
  TL_FIELD(std::optional<uint32_t>, outputs);
  TL_FIELD(std::optional<uint32_t>, nodes);
  TL_FIELD(std::vector<Binding>, sizes);
  TL_FIELD(Frames, stack);
  TL_FIELD(TextOrNull, artifact);
  TL_FIELD(Text, file);
  TL_FIELD(uint32_t, line);
};

struct LazyGraphsRequest {
  TL_OBJECT(LazyGraphsRequest, "Lists the graphs that XLA or Lazy Tensor Core ran.");
  TL_FIELD(Omitted<uint64_t>, forced_by, "Keeps the runs of this index into `lines`.");
  TL_OPTIONAL(bool, compiles_only);
  TL_INLINE(Paging, paging);
};

struct LazyGraphs {
  TL_OBJECT(LazyGraphs);
  TL_FIELD(std::vector<ForcingLine>, lines);
  TL_FIELD(uint64_t, total);
  TL_FIELD(std::vector<GraphRun>, runs);
  TL_FIELD(Omitted<Page>, page);
};

Result<LazyGraphs> answer(const LazyGraphsRequest& request, const Context& context);

}  // namespace tlview::api
