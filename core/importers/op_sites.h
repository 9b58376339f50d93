#pragma once

#include <map>
#include <tuple>

#include "base/string_map.h"
#include "store/log.h"

namespace tlview {

// Fills a process's sites, keeping one copy of each stack and of each site.
class OpSites {
 public:
  OpSites(Log& log, Process& process) : log_(log), process_(process) {}

  // Made when first needed.
  OpLog& ops();
  std::string_view keep(std::string_view text) { return log_.strings.intern(text); }
  Frame keep(const Frame& frame) { return log_.keep(frame); }
  // Null for an empty one.
  const Stack* keep(const Stack& stack);

  // The strings and stacks of `site` must be kept ones. Its count is added.
  OpSite& add(const OpSite& site);
  // Adds the call that a C++ stack trace in `text` shows, with the Python traceback above it.
  void add_stack_trace(std::string_view text, uint32_t line);

 private:
  using Key = std::tuple<const char*, const Stack*, const Stack*, const char*, const char*,
                         const char*, const char*, bool, bool>;

  Log& log_;
  Process& process_;
  StringMap<const Stack*> stacks_;
  std::map<Key, OpSite*> sites_;
};

}  // namespace tlview
