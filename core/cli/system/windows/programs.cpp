#include "cli/system/programs.h"

#include <fcntl.h>

#include <array>

#include "cli/system/descriptor.h"
#include "cli/system/variables.h"
#include "cli/system/windows/handle.h"

// After windows.h, which it needs.
#include <shellapi.h>

namespace tlview::cli {
namespace {

// A program gets one line, and splits it itself. Backslashes are special only before a quote.
std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_of(" \t\n\"") == std::string::npos) {
      line += word;
      continue;
    }
    line += '"';
    size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\');
    line += '"';
  }
  return line;
}

// Null, with errno set, if it cannot be started.
HANDLE spawn(const std::vector<std::string>& words, STARTUPINFOA startup, DWORD flags = 0) {
  // Left to itself, CreateProcess would look in the current directory before PATH.
  std::array<char, 4096> program{};
  if (!with_errno(SearchPathA(variable("PATH").c_str(), words.front().c_str(), ".exe",
                              program.size(), program.data(), nullptr) != 0)) {
    return nullptr;
  }
  startup.cb = sizeof startup;
  PROCESS_INFORMATION child = {};
  const bool inherits = (flags & DETACHED_PROCESS) == 0;
  if (!with_errno(CreateProcessA(program.data(), command_line(words).data(), nullptr, nullptr,
                                 inherits, flags, nullptr, nullptr, &startup, &child))) {
    return nullptr;
  }
  CloseHandle(child.hThread);
  return child.hProcess;
}

STARTUPINFOA with_streams(int input, int output, int errors) {
  return {.dwFlags = STARTF_USESTDHANDLES,
          .hStdInput = handle_of(input),
          .hStdOutput = handle_of(output),
          .hStdError = handle_of(errors)};
}

Ending wait_for(HANDLE child) {
  DWORD status = 1;
  WaitForSingleObject(child, INFINITE);
  GetExitCodeProcess(child, &status);
  CloseHandle(child);
  return {static_cast<int>(status)};
}

// The child shares our console, so it has had the Ctrl-C too.
BOOL WINAPI leave_to_child(DWORD event) {
  return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

}  // namespace

Result<Captured> run_captured(std::vector<std::string> words, std::string_view input) {
  constexpr unsigned kPipeBytes = 64U << 10U;
  std::array<int, 2> ends{};
  if (_pipe(ends.data(), kPipeBytes, _O_BINARY) != 0) return cannot("create a pipe");
  const Descriptor reading(ends[0]);
  if (!Descriptor(ends[1]).write(input)) return cannot("write to a pipe");
  const Result<Descriptor> output = Descriptor::scratch();
  if (!output) return output.error();
  const Result<Descriptor> errors = Descriptor::scratch();
  if (!errors) return errors.error();

  const HANDLE child =
      spawn(words, with_streams(reading.number(), output->number(), errors->number()));
  if (child == nullptr) return cannot("run " + words.front());
  return Captured::from(wait_for(child), *output, *errors);
}

Result<Ending> run_in_foreground(std::vector<std::string> words) {
  const HANDLE child = spawn(words, with_streams(_fileno(stdin), _fileno(stdout), _fileno(stderr)));
  if (child == nullptr) return cannot("run " + words.front());
  SetConsoleCtrlHandler(leave_to_child, TRUE);
  const Ending ending = wait_for(child);
  SetConsoleCtrlHandler(leave_to_child, FALSE);
  return ending;
}

Result<std::optional<Ending>> run_supervised(std::vector<std::string> words,
                                             const Descriptor& output, const Descriptor& errors,
                                             const std::function<bool()>& should_stop) {
  constexpr DWORD kPauseMilliseconds = 20;
  const Descriptor input = Descriptor::open_to_read("NUL");
  const HANDLE child = spawn(words, with_streams(input.number(), output.number(), errors.number()),
                             CREATE_NEW_PROCESS_GROUP);
  if (child == nullptr) return cannot("run " + words.front());
  const HANDLE job = CreateJobObjectA(nullptr, nullptr);
  AssignProcessToJobObject(job, child);
  bool has_ended = false;
  while (!has_ended && !should_stop())
    has_ended = WaitForSingleObject(child, kPauseMilliseconds) != WAIT_TIMEOUT;
  TerminateJobObject(job, 1);
  CloseHandle(job);
  const Ending ending = wait_for(child);
  return has_ended ? std::optional(ending) : std::nullopt;
}

Status start_detached(std::vector<std::string> words) {
  const HANDLE child = spawn(words, {}, DETACHED_PROCESS);
  if (child == nullptr) return cannot("start " + words.front());
  CloseHandle(child);
  return Done{};
}

Status open_on_desktop(const std::string& address) {
  constexpr INT_PTR kLastError = 32;  // ShellExecute's errors are the numbers up to this
  const HINSTANCE result =
      ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  if (reinterpret_cast<INT_PTR>(result) <= kLastError) return Error{"Cannot start a browser."};
  return Done{};
}

// No program here ends by a signal.
void die_of(int /*signal*/) {}

}  // namespace tlview::cli
