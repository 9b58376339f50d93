#include "io/windowed_source.h"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "io/page_buffer.h"

namespace tlview {
namespace {

constexpr size_t kMostGrowth = 16;

struct Window {
  std::mutex mutex;
  uint64_t source = 0;
  uint64_t offset = 0;
  size_t size = 0;
  size_t asked = 0;
  PageBuffer bytes;
};

uint64_t next_source_id() {
  static std::atomic<uint64_t> latest = 0;
  return ++latest;
}

}  // namespace

WindowedSource::WindowedSource(size_t least_window_bytes)
    : id_(next_source_id()), least_window_bytes_(least_window_bytes) {}

Result<size_t> WindowedSource::read(uint64_t offset, std::span<char> buffer) {
  const size_t most = kMostGrowth * least_window_bytes_;
  if (buffer.size() > most) return read_directly(offset, buffer);
  static Window window;
  const std::scoped_lock lock(window.mutex);
  const bool is_ahead = window.source == id_ && offset >= window.offset;
  const uint64_t window_end = window.offset + window.size;
  if (!is_ahead || offset + buffer.size() > window_end) {
    const bool moves_on = is_ahead && offset < window_end + least_window_bytes_;
    window.asked = std::clamp(std::max(moves_on ? 2 * window.asked : 0, buffer.size()),
                              least_window_bytes_, most);
    window.source = 0;
    TL_TRY(window.size, read_directly(offset, window.bytes.of_size(window.asked)));
    window.source = id_;
    window.offset = offset;
  }
  const std::span<char> held =
      window.bytes.of_size(window.size).subspan(static_cast<size_t>(offset - window.offset));
  const size_t size = std::min(held.size(), buffer.size());
  std::copy_n(held.begin(), size, buffer.begin());
  return size;
}

}  // namespace tlview
