#include "cli/progress.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "cli/terminal.h"

namespace tlview::cli {

using std::chrono::milliseconds;

Progress::Progress(uint64_t total)
    : total_(total),
      next_draw_(is_terminal(stderr) ? Clock::now() + milliseconds(400)
                                     : Clock::time_point::max()) {}

Progress::~Progress() {
  if (drawn_) std::fputs("\r\x1b[K", stderr);
}

void Progress::advance(uint64_t bytes) {
  constexpr size_t kWidth = 30;
  const std::scoped_lock lock(mutex_);
  done_ += bytes;
  if (Clock::now() < next_draw_) return;
  next_draw_ = Clock::now() + milliseconds(100);
  drawn_ = true;
  std::string line = "\rReading " + format_bytes(done_);
  if (total_ != 0) {
    const auto filled = static_cast<size_t>(std::min(done_, total_) * kWidth / total_);
    line = concat("\r[", std::string(filled, '#'), std::string(kWidth - filled, ' '), "] ",
                  format_bytes(done_), " of ", format_bytes(total_));
  }
  std::fputs((line + "\x1b[K").c_str(), stderr);
}

}  // namespace tlview::cli
