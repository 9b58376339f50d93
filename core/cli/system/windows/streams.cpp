#include "cli/system/streams.h"

#include <fcntl.h>

#include <cstdlib>

#include "cli/system/windows/handle.h"

namespace tlview::cli {

void prepare_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  for (std::FILE* stream : {stdout, stderr}) {
    const HANDLE console = handle_of(_fileno(stream));
    if (DWORD mode = 0; GetConsoleMode(console, &mode)) {
      SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  // The code page belongs to the console, and so outlives us.
  static const UINT kOriginalPage = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(kOriginalPage); });
}

// _isatty says yes to NUL as well.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(_fileno(stream)), &mode) != 0;
}

void discard_typed_input() { FlushConsoleInputBuffer(handle_of(_fileno(stdin))); }

void send_output_to_errors() { _dup2(_fileno(stderr), _fileno(stdout)); }

void survive_broken_pipes() {}

}  // namespace tlview::cli
