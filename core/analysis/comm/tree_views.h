#pragma once

#include <set>
#include <string>
#include <vector>

#include "analysis/comm/dump.h"
#include "base/fields.h"

namespace tlview {

// Which rows of the module tree to show.
struct OutlineOptions {
  std::string filter;      // words that a module's name or type must all contain
  std::string collective;  // that it, or a module under it, must run
  // By module. A row starts open if there are collectives below it, and layers start folded.
  std::set<uint32_t> toggled;
  std::set<uint32_t> unfolded;  // the first of each fold
  bool is_all_open = false;
  bool is_all_unfolded = false;

  // Changes the above so that a module has a row of its own.
  void reveal(const Dump& dump, uint32_t module);
};

struct OutlineRow {
  uint32_t module = 0;
  bool stands_for_fold = false;
  bool has_children = false;
  bool is_open = false;
};

std::vector<OutlineRow> outline(const Dump& dump, const OutlineOptions& options);

// A module as a bar under its parent's, as wide as its share of the collectives.
struct IcicleCell {
  TL_OBJECT(IcicleCell);
  TL_FIELD(Text, fqn);
  TL_FIELD(Text, name);
  TL_FIELD(uint32_t, depth);
  TL_FIELD(uint64_t, start);
  TL_FIELD(uint64_t, weight);
  TL_FIELD(uint32_t, merged, "Siblings too narrow to draw apart, of which this is the first.");
  TL_FIELD(bool, is_odd);
};

// In pre-order. With no pass, forward and backward together.
std::vector<IcicleCell> icicle(const Dump& dump, uint32_t root, std::optional<ModulePass> pass,
                               std::string_view collective);

}  // namespace tlview
