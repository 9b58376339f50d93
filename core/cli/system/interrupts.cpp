#include "cli/system/interrupts.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>

namespace tlview::cli {
namespace {

constexpr std::array kEndingSignals = {SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

// No command writes more than two files at once.
std::array<std::atomic<const char*>, 4> paths_to_remove{};

void replace_path(const char* from, const char* to) {
  const auto slot = std::ranges::find(paths_to_remove, from, [](auto& each) { return each.load(); });
  if (slot != paths_to_remove.end()) *slot = to;
}

void remove_paths_and_die(int signal) {
  for (const char* path : paths_to_remove) {
    if (path != nullptr) unlink(path);
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// Not under nohup, say.
bool ends_program(int signal) {
  struct sigaction action = {};
  sigaction(signal, nullptr, &action);
  return action.sa_handler == SIG_DFL || action.sa_handler == remove_paths_and_die;
}

}  // namespace

RemovedOnInterrupt::RemovedOnInterrupt(const std::string& path) : path_(path.c_str()) {
  replace_path(nullptr, path_);
  for (const int signal : kEndingSignals) {
    if (ends_program(signal)) std::signal(signal, remove_paths_and_die);
  }
}

RemovedOnInterrupt::~RemovedOnInterrupt() { replace_path(path_, nullptr); }

HeldInterrupts::HeldInterrupts() {
  sigset_t held;
  sigemptyset(&held);
  for (const int signal : kEndingSignals) {
    if (ends_program(signal)) sigaddset(&held, signal);
  }
  pthread_sigmask(SIG_BLOCK, &held, &original_mask_);
}

HeldInterrupts::~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &original_mask_, nullptr); }

bool HeldInterrupts::is_one_waiting() {
  sigset_t waiting;
  sigpending(&waiting);
  return std::ranges::any_of(kEndingSignals,
                             [&](int signal) { return sigismember(&waiting, signal) == 1; });
}

}  // namespace tlview::cli
