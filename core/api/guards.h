#pragma once

#include "api/common/objects.h"

namespace tlview::api {

struct GuardCount {
  TL_OBJECT(GuardCount);
  TL_FIELD(CompileRef, compile);
  TL_FIELD(std::optional<int64_t>, checks);
  TL_FIELD(std::optional<Seconds>, latency_seconds);
};

struct GuardCountsRequest {
  TL_OBJECT(GuardCountsRequest, "Counts the guards of each compile that has some in the log.");
  TL_INLINE(Paging, paging);
};

struct GuardCounts {
  TL_OBJECT(GuardCounts);
  TL_FIELD(std::vector<GuardCount>, compiles);
  TL_FIELD(Omitted<Page>, page);
  TL_FIELD(Omitted<Gap>, not_logged);
};

struct GuardNode {
  TL_OBJECT(GuardNode, "A line of the tree. One with no `kind` is a value that deeper ones check.");
  TL_FIELD(uint64_t, depth);
  TL_FIELD(TextOrNull, kind);
  TL_FIELD(Text, text);
  TL_FIELD(Place, place);
  TL_FIELD(uint64_t, line, "In the artifact.");
  TL_FIELD(uint64_t, checks, "At or below this node.");
};

struct GuardsRequest {
  TL_OBJECT(GuardsRequest, "Gives a compile's tree of guards, in pre-order.");
  TL_FIELD(Text, compile);
  TL_OPTIONAL(Text, filter, "Keeps the checks that contain it, in any case, and the nodes above.");
  TL_INLINE(Paging, paging);
};

struct Guards {
  TL_OBJECT(Guards);
  TL_FIELD(CompileRef, compile);
  TL_FIELD(TextOrNull, artifact, "Null, with no nodes, if the log has no guards of the compile.");
  TL_FIELD(std::optional<double>, latency_seconds);
  TL_FIELD(int64_t, checks);
  TL_FIELD(Unrolled<GuardNode>, nodes);
  TL_FIELD(Omitted<Page>, page);
  TL_FIELD(Omitted<Gap>, not_logged);
};

Result<GuardCounts> answer(const GuardCountsRequest& request, const Context& context);
Result<Guards> answer(const GuardsRequest& request, const Context& context);

}  // namespace tlview::api
