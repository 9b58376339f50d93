#pragma once

#include <map>
#include <memory>
#include <type_traits>

#include "analysis/common/paths.h"

namespace tlview {

// Some of a log's processes, and what has been worked out about them. It knows no analysis by name:
// any function of it, or of its processes, is one.
class Analyses {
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
    const auto run = [this] {
      if constexpr (std::is_invocable_v<decltype(Analysis), Analyses&>) {
        return Analysis(*this);
      } else {
        return Analysis(processes_);
      }
    };
    return once<decltype(run())>(run);
  }

  // The one `State` that all who name the type share, such as a cache.
  template <typename State>
  State& shared() {
    return once<State>([] { return State(); });
  }

 private:
  // Each `Make` is a type of its own, and so has a key of its own.
  template <typename T, typename Make>
  T& once(Make make) {
    static char key = 0;
    std::shared_ptr<void>& kept = results_[&key];
    if (!kept) kept = std::shared_ptr<T>(new T(make()));
    return *static_cast<T*>(kept.get());
  }

  const Log& log_;
  Processes processes_;
  std::vector<const Compile*> compiles_;
  PathCompleter paths_;
  std::map<const void*, std::shared_ptr<void>> results_;
};

}  // namespace tlview
