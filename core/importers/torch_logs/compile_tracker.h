#pragma once

#include <map>
#include <vector>

#include "store/log.h"

namespace tlview::torch_logs {

// Decides which compile a message is about. The `basic` format has no ids, old releases leave them
// off a recompile's reasons, and torch._dynamo.reset() uses them again, so the order of the steps
// has to tell where one compile ends and the next begins.
class CompileTracker {
 public:
  // In the order of a compile's messages. kAny may come at any time, even after the next compile.
  enum class Step : uint8_t {
    kAny,
    kReasons,
    kLimit,
    kStart,
    kTracing,
    kWarning,
    kBreak,
    kGraph,
    kGuards
  };

  explicit CompileTracker(Process& process) : process_(process) {}

  Compile& with_id(const CompileId& id, uint16_t attempt, Step step);
  Compile& without_id(Step step);
  Compile& add_without_id(Step step);

  // The compile that began last, if any.
  Compile* latest() { return process_.compiles.empty() ? nullptr : &process_.compiles.back(); }
  Step step_of(const Compile& compile) const { return steps_[compile.index]; }
  // For a compile whose id can be worked out.
  void give_id(Compile& compile, const CompileId& id);

 private:
  Compile& add();
  Compile& advance(Compile& compile, Step step);

  Process& process_;
  std::map<CompileId, uint32_t> by_id_;
  std::map<CompileId, uint32_t> uses_;
  std::vector<Step> steps_;  // the furthest that each compile has got
};

}  // namespace tlview::torch_logs
