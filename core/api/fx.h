#pragma once

#include "analysis/fx/groups.h"
#include "api/common/objects.h"

namespace tlview::api {

struct FxNode {
  TL_OBJECT(FxNode);
  TL_FIELD(fx::Node::Kind, kind);
  TL_FIELD(Text, name);
  TL_FIELD(TextOrNull, op);
  TL_FIELD(TextOrNull, parameter, "What the model calls an input: `layers.0.weight`.");
  TL_FIELD(TextOrNull, shape, "`type` without strides and device.");
  TL_FIELD(TextOrNull, type);
  TL_FIELD(uint32_t, line);
  TL_FIELD(std::vector<uint32_t>, inputs, "Indexes of earlier nodes.");
  TL_FIELD(Place, place);
  TL_FIELD(uint32_t, group);
};

struct FxGraphRequest {
  TL_OBJECT(FxGraphRequest, "Reads a printed FX graph.");
  TL_FIELD(Text, name, "The artifact's.");
  TL_OPTIONAL(uint64_t, part);
};

struct FxGraph {
  TL_OBJECT(FxGraph);
  TL_FIELD(Text, name);
  TL_FIELD(Texts, parts, "The artifact's graph and its subgraphs.");
  TL_FIELD(uint64_t, part);
  TL_FIELD(std::vector<FxNode>, nodes);
  TL_FIELD(std::vector<fx::FxGroup>, groups);
};

Result<FxGraph> answer(const FxGraphRequest& request, const Context& context);

}  // namespace tlview::api
