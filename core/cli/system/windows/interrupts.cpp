#include "cli/system/interrupts.h"

#include <atomic>
#include <csignal>

namespace tlview::cli {
namespace {

std::atomic<bool> is_interrupt_waiting = false;

void hold_interrupt(int signal) {
  is_interrupt_waiting = true;
  std::signal(signal, hold_interrupt);  // Windows forgets a handler once it has run
}

}  // namespace

// Windows does not remove a file that is open, so Ctrl+C leaves the hidden draft behind.
RemovedOnInterrupt::RemovedOnInterrupt(const std::string& path) : path_(path.c_str()) {}
RemovedOnInterrupt::~RemovedOnInterrupt() = default;

HeldInterrupts::HeldInterrupts() {
  const auto earlier = std::signal(SIGINT, hold_interrupt);
  if (earlier == SIG_DFL) {
    signals_.push_back(SIGINT);
  } else {
    std::signal(SIGINT, earlier);
  }
}

HeldInterrupts::~HeldInterrupts() {
  for (const int signal : signals_) {
    std::signal(signal, SIG_DFL);
    if (is_interrupt_waiting) std::raise(signal);
  }
}

bool HeldInterrupts::is_one_waiting() { return is_interrupt_waiting; }

}  // namespace tlview::cli
