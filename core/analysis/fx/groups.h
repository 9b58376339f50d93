#pragma once

#include <array>
#include <string>
#include <vector>

#include "analysis/fx/modules.h"

namespace tlview::fx {

// A graph's nodes in nested groups. Each group is a stretch of the program, so folding groups never
// makes a cycle, and a module that runs twice has two. An input is grouped with its first user.
struct Grouping {
  // A layout's cost grows much faster than this number.
  static constexpr size_t kMaxMembers = 60;

  struct Group {
    enum class Kind : uint8_t { kModule, kSourceLine, kStretch };

    Kind kind = Kind::kModule;
    std::string label;
    uint32_t parent = kNoIndex;  // an earlier group
  };

  std::vector<Group> groups;       // the first is the whole graph
  std::vector<uint32_t> group_of;  // for each node
};

constexpr auto names_of(Grouping::Group::Kind) {
  return std::array{"module", "source_line", "stretch"};
}

Grouping group_nodes(const Graph& graph, const InputOrigins& origins);

}  // namespace tlview::fx
