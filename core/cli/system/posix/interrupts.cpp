#include "cli/system/interrupts.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

namespace tlview::cli {
namespace {

constexpr std::array kEndingSignals = {SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

// No command writes more than two files at once.
std::array<std::atomic<const char*>, 4> paths_to_remove{};

void replace_path(const char* from, const char* to) {
  const auto slot =
      std::ranges::find(paths_to_remove, from, [](auto& each) { return each.load(); });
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

// Returns whether the signal was blocked before.
bool change_mask(int how, int signal) {
  sigset_t changed;
  sigset_t before;
  sigemptyset(&changed);
  sigaddset(&changed, signal);
  pthread_sigmask(how, &changed, &before);
  return sigismember(&before, signal) == 1;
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
  for (const int signal : kEndingSignals) {
    if (ends_program(signal) && !change_mask(SIG_BLOCK, signal)) signals_.push_back(signal);
  }
}

HeldInterrupts::~HeldInterrupts() {
  for (const int signal : signals_) change_mask(SIG_UNBLOCK, signal);
}

bool HeldInterrupts::is_one_waiting() {
  sigset_t waiting;
  sigpending(&waiting);
  return std::ranges::any_of(kEndingSignals,
                             [&](int signal) { return sigismember(&waiting, signal) == 1; });
}

}  // namespace tlview::cli
