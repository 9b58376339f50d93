#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "cli/system/descriptor.h"

// Runs other programs, found on PATH and never through a shell.
namespace tlview::cli {

// How a program ended.
struct Ending {
  int status = 0;  // as a shell gives it: 128 and the signal's number, after a signal
  int signal = 0;

  bool succeeded() const { return status == 0; }
};

struct Captured {
  Ending ending;
  std::string output;
  std::string errors;

  static Result<Captured> from(Ending ending, const Descriptor& output, const Descriptor& errors);
};

// Keeps what the program writes. Unlike the words, `input` is hidden from the machine's other
// users, and it never reaches a disk. It must fit in a pipe.
Result<Captured> run_captured(std::vector<std::string> words, std::string_view input = {});

// Runs the program as if in tlview's place: with its streams, and the signals that it is sent.
// After a failure, errno says why the program could not start.
Result<Ending> run_in_foreground(std::vector<std::string> words);

// Runs the program with no input, and with these for its other two streams. Ends it, and what it
// has started, as soon as `should_stop` holds; it then gives nothing. The terminal's signals do
// not reach it.
Result<std::optional<Ending>> run_supervised(std::vector<std::string> words,
                                             const Descriptor& output, const Descriptor& errors,
                                             const std::function<bool()>& should_stop);

// Does not wait for the program, which has no streams and outlives a Ctrl-C.
Status start_detached(std::vector<std::string> words);

// Shows the address in the default browser.
Status open_on_desktop(const std::string& address);

// Dies of the signal, so that a calling shell can tell an interruption from a failure.
void die_of(int signal);

}  // namespace tlview::cli
