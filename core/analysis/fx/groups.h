#pragma once

#include <array>
#include <vector>

#include "analysis/fx/modules.h"
#include "base/fields.h"

namespace tlview::fx {

struct FxGroup {
  TL_OBJECT(FxGroup);
  enum class Kind : uint8_t { kModule, kSourceLine, kStretch };

  TL_FIELD(Kind, kind);
  TL_FIELD(Text, label);
  TL_FIELD(std::optional<uint32_t>, parent,
           "An earlier group. The first, the whole graph, has none.");
};

// A graph's nodes in nested groups. Each group is a stretch of the program, so folding groups never
// makes a cycle, and a module that runs twice has two. An input is grouped with its first user.
struct Grouping {
  // A layout's cost grows much faster than this number.
  static constexpr size_t kMaxMembers = 60;

  std::vector<FxGroup> groups;     // the first is the whole graph
  std::vector<uint32_t> group_of;  // for each node
};

constexpr auto names_of(FxGroup::Kind) { return std::array{"module", "source_line", "stretch"}; }

Grouping group_nodes(const Graph& graph, const InputOrigins& origins);

}  // namespace tlview::fx
