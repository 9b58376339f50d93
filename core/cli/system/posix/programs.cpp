#include "cli/system/programs.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <thread>

#include "cli/system/descriptor.h"
#include "cli/system/variables.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace tlview::cli {
namespace {

// Those that ask a job to stop or to save its state.
constexpr std::array kRelayedSignals = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};

std::atomic<pid_t> foreground_child = 0;

// -1, with errno set, if it cannot be started.
pid_t spawn(std::vector<std::string>& words, const posix_spawn_file_actions_t* streams,
            const posix_spawnattr_t* attributes) {
  std::signal(SIGCHLD, SIG_DFL);  // if our parent left it ignored, the exit status would be lost
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  pid_t child = 0;
  errno = posix_spawnp(&child, pointers[0], streams, attributes, pointers.data(), environ);
  return errno == 0 ? child : -1;
}

Ending wait_for(pid_t child) {
  constexpr int kAfterSignal = 128;
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFSIGNALED(status)) return {kAfterSignal + WTERMSIG(status), WTERMSIG(status)};
  return {WEXITSTATUS(status)};
}

// It leaves the child to be waited for, so that the number of its group stays taken.
bool ends_before(pid_t child, const std::function<bool()>& should_stop) {
  constexpr std::chrono::milliseconds kPause(20);
  for (;; std::this_thread::sleep_for(kPause)) {
    siginfo_t state = {};
    if (waitid(P_PID, child, &state, WEXITED | WNOHANG | WNOWAIT) != 0 || state.si_pid != 0)
      return true;
    if (should_stop()) return false;
  }
}

// The child shares our process group, so it has had what the terminal sends: a second Ctrl-C would
// cut its cleanup short. A hang-up is the exception, as it goes to the session's leader alone.
void relay(int signal, siginfo_t* origin, void* /*context*/) {
  const int saved_errno = errno;
  const pid_t child = foreground_child;
  const bool sent_by_process = origin->si_code == SI_USER || origin->si_code == SI_QUEUE;
  const bool child_lacks_it =
      sent_by_process ? origin->si_pid != child : signal == SIGHUP && getsid(0) == getpid();
  if (child > 0 && child_lacks_it) kill(child, signal);
  errno = saved_errno;
}

// While it lives, signals go to the child. They are held back until there is one.
class SignalRelay {
 public:
  SignalRelay() {
    struct sigaction action = {};
    action.sa_sigaction = relay;
    action.sa_flags = SA_SIGINFO;
    sigemptyset(&action.sa_mask);
    for (const int signal : kRelayedSignals) sigaddset(&action.sa_mask, signal);
    sigprocmask(SIG_BLOCK, &action.sa_mask, &original_mask_);
    for (size_t i = 0; i < kRelayedSignals.size(); ++i) {
      sigaction(kRelayedSignals[i], nullptr, &original_actions_[i]);
      // What nohup has us ignore, the child must inherit as ignored.
      if (original_actions_[i].sa_handler == SIG_IGN) continue;
      sigaction(kRelayedSignals[i], &action, nullptr);
    }
  }
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;

  ~SignalRelay() {
    foreground_child = 0;
    for (size_t i = 0; i < kRelayedSignals.size(); ++i) {
      sigaction(kRelayedSignals[i], &original_actions_[i], nullptr);
    }
    sigprocmask(SIG_SETMASK, &original_mask_, nullptr);
  }

  const sigset_t& original_mask() const { return original_mask_; }

  void begin(pid_t child) {
    foreground_child = child;
    sigprocmask(SIG_SETMASK, &original_mask_, nullptr);
  }

 private:
  sigset_t original_mask_{};
  std::array<struct sigaction, kRelayedSignals.size()> original_actions_{};
};

Result<Descriptor> pipe_holding(std::string_view input) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return cannot("create a pipe");
  Descriptor reading(ends[0]);
  if (!Descriptor(ends[1]).write(input)) return cannot("write to a pipe");
  return reading;
}

}  // namespace

Result<Captured> run_captured(std::vector<std::string> words, std::string_view input) {
  // In the order of the standard streams.
  const std::array files = {pipe_holding(input), Descriptor::scratch(), Descriptor::scratch()};
  for (const Result<Descriptor>& file : files) {
    if (!file) return file.error();
  }
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (int stream = 0; const Result<Descriptor>& file : files) {
    posix_spawn_file_actions_adddup2(&streams, file->number(), stream++);
  }
  const pid_t child = spawn(words, &streams, nullptr);
  posix_spawn_file_actions_destroy(&streams);
  if (child < 0) return cannot("run " + words.front());

  return Captured::from(wait_for(child), *files[STDOUT_FILENO], *files[STDERR_FILENO]);
}

Result<Ending> run_in_foreground(std::vector<std::string> words) {
  SignalRelay signals;
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &signals.original_mask());
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  const pid_t child = spawn(words, nullptr, &attributes);
  posix_spawnattr_destroy(&attributes);
  if (child < 0) return cannot("run " + words.front());
  signals.begin(child);
  return wait_for(child);
}

Result<std::optional<Ending>> run_supervised(std::vector<std::string> words,
                                             const Descriptor& output, const Descriptor& errors,
                                             const std::function<bool()>& should_stop) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&streams, output.number(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&streams, errors.number(), STDERR_FILENO);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  const pid_t child = spawn(words, &streams, &attributes);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (child < 0) return cannot("run " + words.front());

  const bool has_ended = ends_before(child, should_stop);
  if (!has_ended) {
    // torchrun's workers have groups of their own, so it needs the time to end them itself.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(40);
    kill(-child, SIGTERM);
    ends_before(child, [&] { return std::chrono::steady_clock::now() > deadline; });
  }
  kill(-child, SIGKILL);
  const Ending ending = wait_for(child);
  return has_ended ? std::optional(ending) : std::nullopt;
}

Status start_detached(std::vector<std::string> words) {
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const pid_t child = spawn(words, &streams, &attributes);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (child < 0) return cannot("start " + words.front());
  return Done{};
}

Status open_on_desktop(const std::string& address) {
#ifdef __APPLE__
  return start_detached({"open", address});
#else
  // Without a desktop, xdg-open would start a text browser in this terminal.
  if (variable("DISPLAY").empty() && variable("WAYLAND_DISPLAY").empty()) {
    return Error{"There is no desktop here to start a browser on."};
  }
  return start_detached({"xdg-open", address});
#endif
}

void die_of(int signal) {
  const rlimit no_core = {0, 0};  // ours would overwrite the program's
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace tlview::cli
