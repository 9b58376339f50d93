#pragma once

#include <type_traits>
#include <utility>

#include "analysis/common/paths.h"
#include "base/memo.h"

namespace tlview {

// Some of a log's processes, and what has been worked out about them. It knows no analysis by name:
// any function of it, or of its processes, is one.
class Analyses : public Memo {
 public:
  Analyses(const Log& log, Processes processes)
      : log_(log), processes_(std::move(processes)), paths_(processes_) {
    for (const Process* process : processes_) {
      for (const Compile& compile : process->compiles) compiles_.push_back(&compile);
    }
  }

  const Log& log() const { return log_; }
  const Processes& processes() const { return processes_; }
  bool has(Facet facet) const { return any_has(processes_, facet); }
  // Process by process, in log order.
  const std::vector<const Compile*>& compiles() const { return compiles_; }
  PathCompleter& paths() { return paths_; }

  // The result of `Analysis`, which runs when it is first asked for.
  template <auto Analysis>
  const auto& get() {
    return std::as_const(once([this] {
      if constexpr (std::is_invocable_v<decltype(Analysis), Analyses&>) {
        return Analysis(*this);
      } else {
        return Analysis(processes_);
      }
    }));
  }

 private:
  const Log& log_;
  Processes processes_;
  std::vector<const Compile*> compiles_;
  PathCompleter paths_;
};

}  // namespace tlview
