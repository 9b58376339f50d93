#include "cli/browser/launch.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <array>
#include <cstring>

#include "base/text.h"
#include "cli/system/variables.h"
#include "cli/terminal.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace tlview::cli {
namespace {

// Empty without a desktop, where xdg-open would start a text browser in this terminal.
std::string browser_program() {
  const std::string chosen = variable("BROWSER");
  if (!chosen.empty()) return std::string(before(chosen, ":"));
#ifdef __APPLE__
  return "open";
#else
  const bool has_desktop = !variable("DISPLAY").empty() || !variable("WAYLAND_DISPLAY").empty();
  return has_desktop ? "xdg-open" : "";
#endif
}

Status launch_browser(const std::string& address) {
  std::string program = browser_program();
  if (program.empty()) return Error{"There is no desktop here to start a browser on."};

  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
  }
  // In a process group of its own, the browser outlives the Ctrl-C that stops the server.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::string argument = address;
  const std::array<char*, 3> words = {program.data(), argument.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &streams, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) return Error{concat("Cannot start ", program, ": ", std::strerror(error), ".")};
  return Done{};
}

}  // namespace

void show_in_browser(const std::string& address) {
  if (const Status launched = launch_browser(address); !launched) {
    complain(concat(launched.error().message, " Open ", address, " yourself."));
  }
}

}  // namespace tlview::cli
