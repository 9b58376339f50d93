#include "cli/system/streams.h"

#include <termios.h>
#include <unistd.h>

#include <csignal>

namespace tlview::cli {

void prepare_streams() {}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

void discard_typed_input() { tcflush(STDIN_FILENO, TCIFLUSH); }

void send_output_to_errors() { dup2(STDERR_FILENO, STDOUT_FILENO); }

void survive_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

}  // namespace tlview::cli
