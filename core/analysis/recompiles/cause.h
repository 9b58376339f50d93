#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "messages/guard.h"
#include "store/facts.h"

namespace tlview {

// One thing that changed, however many earlier compiles it ruled out. Its guard's `expected` is the
// value in the most recently used of them, and `actual` the value now.
struct Cause {
  Guard guard;
  std::string_view text;  // PyTorch's; empty if found by comparing guards
  std::vector<std::string_view> earlier_ids;
  Frame place;
  std::string expression;  // what a ___stack source stands for

  bool is_global = false;
  bool is_module_attribute = false;
  bool is_parameter = false;
  bool is_duck_sized = false;
  bool was_specialised = false;  // an earlier compile had it symbolic, and the code fixed it

  bool is_inferred() const { return earlier_ids.empty(); }
  // Through PyTorch 2.7, True, False and None are guarded by identity too, and no type is given.
  bool may_be_flag() const { return text.find("type=") == std::string_view::npos; }
  std::string_view kind_name() const;
};

CauseFacts facts_of(const Cause& cause, StringPool& strings);
// All but the place, whose path may need completing.
void add_facts(const CauseFacts& facts, Cause& cause);

// The change in plain words, with no full stop.
std::string describe(const Cause& cause);
// What to try. tests/torch/test_remedies.py applies each to a real program.
std::string remedy_for(const Cause& cause);

}  // namespace tlview
