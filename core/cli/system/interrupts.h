#pragma once

#include <string>
#include <vector>

namespace tlview::cli {

// While it lives, a signal that ends the program removes the file first.
class RemovedOnInterrupt {
 public:
  // `path` must outlive it, unchanged.
  explicit RemovedOnInterrupt(const std::string& path);
  RemovedOnInterrupt(const RemovedOnInterrupt&) = delete;
  RemovedOnInterrupt& operator=(const RemovedOnInterrupt&) = delete;
  ~RemovedOnInterrupt();

 private:
  const char* path_;
};

// While it lives, such a signal waits: for work that a handler could not undo.
class HeldInterrupts {
 public:
  HeldInterrupts();
  HeldInterrupts(const HeldInterrupts&) = delete;
  HeldInterrupts& operator=(const HeldInterrupts&) = delete;
  ~HeldInterrupts();

  static bool is_one_waiting();

 private:
  std::vector<int> signals_;  // those that were not held already
};

}  // namespace tlview::cli
