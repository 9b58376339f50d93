#include "cli/file_feeding.h"

#include <atomic>
#include <condition_variable>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

#include "cli/open_file.h"
#include "importers/loader.h"
#include "io/page_buffer.h"

namespace tlview::cli {
namespace {

// Chunks by their number in the file, taken by any thread and passed on in order.
class Relay {
 public:
  Relay(uint64_t first, const TakeChunk& take) : next_(first), turn_(first), take_(take) {}

  void run(std::FILE* file, Scout& scout) {
    try {
      PageBuffer buffer;
      while (turn_ != kEnded) pass_on(next_++, file, buffer.of_size(kChunkBytes), scout);
    } catch (...) {  // out of memory: the others must not wait for this chunk
      move_turn(kEnded);
      throw;
    }
  }

  Status status = Done{};

 private:
  static constexpr uint64_t kEnded = UINT64_MAX;

  void pass_on(uint64_t number, std::FILE* file, std::span<char> buffer, Scout& scout) {
    const Result<size_t> size = read_at(file, number * kChunkBytes, buffer);
    const std::string_view chunk(buffer.data(), size ? *size : 0);
    scout.look_at(chunk);
    if (!wait_for(number)) return;
    scout.hand_over();
    const Result<bool> wants_more = size ? take_(chunk) : size.error();
    if (!wants_more) status = wants_more.error();
    move_turn(wants_more && *wants_more && chunk.size() == kChunkBytes ? number + 1 : kEnded);
  }

  // A turn usually comes sooner than a sleeping thread could wake.
  bool wait_for(uint64_t number) {
    constexpr int kTriesBeforeSleep = 500;
    for (int tries = 0; tries < kTriesBeforeSleep && turn_ < number; ++tries)
      std::this_thread::yield();
    std::unique_lock lock(mutex_);
    has_moved_.wait(lock, [&] { return turn_ >= number; });
    return turn_ == number;
  }

  void move_turn(uint64_t to) {
    const std::scoped_lock lock(mutex_);
    turn_ = std::max<uint64_t>(turn_, to);
    has_moved_.notify_all();
  }

  std::mutex mutex_;
  std::condition_variable has_moved_;
  std::atomic<uint64_t> next_;
  std::atomic<uint64_t> turn_;
  const TakeChunk& take_;
};

Status feed_in_relay(std::FILE* file, const std::string& path, uint64_t first,
                     const std::vector<std::unique_ptr<Scout>>& scouts, const TakeChunk& take) {
  Relay relay(first, take);
  const auto help = [&](Scout* scout) {
    if (const File own = open_for_reading(path)) relay.run(own.get(), *scout);
  };
  // Where no thread can be started, this one does it all.
  std::vector<std::future<void>> helpers;
  for (size_t index = 1; index < scouts.size(); ++index)
    helpers.push_back(
        std::async(std::launch::async | std::launch::deferred, help, scouts[index].get()));
  relay.run(file, *scouts.front());
  for (std::future<void>& helper : helpers) helper.get();
  return relay.status;
}

}  // namespace

Status feed_file(std::FILE* file, const std::string& path, ChunkSink& sink, size_t threads,
                 const TakeChunk& take) {
  PageBuffer buffer;
  const std::span<char> chunk = buffer.of_size(kChunkBytes);
  for (uint64_t count = 1;; ++count) {
    TL_TRY(const size_t size, read_next(file, chunk));
    TL_TRY(const bool wants_more, take({chunk.data(), size}));
    if (!wants_more || size < kChunkBytes) return Done{};
    if (threads == 1) continue;
    std::vector<std::unique_ptr<Scout>> scouts(threads);
    for (std::unique_ptr<Scout>& scout : scouts) scout = sink.make_scout();
    if (scouts.front()) return feed_in_relay(file, path, count, scouts, take);
  }
}

}  // namespace tlview::cli
