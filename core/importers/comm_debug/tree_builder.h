#pragma once

#include <string>

#include "base/string_map.h"
#include "store/log.h"

namespace tlview::comm_debug {

constexpr uint32_t kMaxModuleDepth = 200;

// An operation as it is read, before it is known whether it is new.
struct OperationText {
  std::string name;
  std::vector<std::string> shapes;
  std::vector<std::string> placements;
  std::string mesh;
};

// Collects the modules of one dump, in any order, and makes a process of them.
class TreeBuilder {
 public:
  TreeBuilder(Log& log, const Input& input) : log_(log), input_(input) {}

  std::string_view keep(std::string_view text) { return log_.strings.intern(text); }
  uint32_t keep(const OperationText& operation);

  // Its index, or kNoIndex.
  uint32_t find(std::string_view fqn) const;
  uint32_t add(Module module);
  Module& operator[](uint32_t index) { return modules_[index]; }
  bool empty() const { return modules_.empty(); }

  // A module that is called from two others belongs to the first, as its counts do.
  void adopt(uint32_t parent, uint32_t child);
  // For a module whose own counts were cut off: they are at least its children's.
  void count_children(uint32_t index);

  void finish(uint32_t root, bool is_table, std::optional<uint32_t> rank);

 private:
  Log& log_;
  const Input& input_;
  std::deque<Module> modules_;
  std::unordered_map<std::string_view, uint32_t> by_fqn_;
  std::deque<Operation> operations_;
  StringMap<uint32_t> operations_by_text_;
  std::string key_;
};

}  // namespace tlview::comm_debug
