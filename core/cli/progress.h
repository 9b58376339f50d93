#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>

namespace tlview::cli {

// A bar on standard error, drawn only on a terminal and only once the work has taken a while.
class Progress {
 public:
  // `total` is 0 if unknown.
  explicit Progress(uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // From any thread.
  void advance(uint64_t bytes);

 private:
  using Clock = std::chrono::steady_clock;

  std::mutex mutex_;
  uint64_t total_;
  uint64_t done_ = 0;
  Clock::time_point next_draw_;
  bool drawn_ = false;
};

}  // namespace tlview::cli
