#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "analysis/common/paths.h"
#include "messages/guard_text.h"

namespace tlview {

// Null if the log has no guards for the compile.
const Record* guards_record(const Compile& compile);

// A compile's guards, read from the log. Not movable: the tree points into the text.
class CompileGuards {
 public:
  explicit CompileGuards(const Compile& compile);
  CompileGuards(const CompileGuards&) = delete;
  CompileGuards& operator=(const CompileGuards&) = delete;

  const Record* record() const { return record_; }
  const GuardTree& tree() const { return tree_; }
  // The metrics count Dynamo's guards instead, each of which may be several of these.
  int64_t count_checks() const {
    return std::ranges::count_if(tree_.nodes, [](const auto& node) { return !node.kind.empty(); });
  }

 private:
  const Record* record_;
  std::string text_;
  GuardTree tree_;
};

struct GuardRow {
  uint32_t node = 0;
  uint32_t checks = 0;  // at or below it
};

// The checks that contain `filter`, in any case, and the values above them.
std::vector<GuardRow> list_guards(const GuardTree& tree, std::string_view filter);

// A node for people to read.
struct WordedGuard {
  std::string text;
  Frame place;
};
WordedGuard word_guard(const GuardTree::Node& node);

}  // namespace tlview
