#include "analysis/artifacts/kinds.h"

#include "base/text.h"

namespace tlview {

ArtifactKind kind_of(const RecordType& type) {
  for (const RecordKind& kind : record_kinds()) {
    if (!kind.description.empty() && matches(kind.pattern, type.name))
      return {kind.stage, kind.language, kind.description};
  }
  ArtifactKind unknown;
  if (contains(type.name, "graph") || type.kind == "graph_dump") unknown.language = "python";
  if (type.claims_json) unknown.language = "json";
  return unknown;
}

}  // namespace tlview
