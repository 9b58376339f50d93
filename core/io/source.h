#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "base/result.h"

namespace tlview {

// Bytes that can be read again by offset, which is what lets payloads stay out of memory. Whatever
// has been streamed so far must be readable, even while the rest is still arriving.
class Source {
 public:
  virtual ~Source() = default;

  // Fills `buffer`, stopping short only at the end of the source. Returns the bytes read.
  virtual Result<size_t> read(uint64_t offset, std::span<char> buffer) = 0;
};

// Does a sink's work on a chunk as far as that needs nothing of the chunks before it.
class Scout {
 public:
  virtual ~Scout() = default;

  // Any thread may call this, even while the sink is being fed.
  virtual void look_at(std::string_view chunk) = 0;
  // Just before that chunk is fed.
  virtual void hand_over() = 0;
};

// Takes a stream in chunks that may end anywhere.
class ChunkSink {
 public:
  virtual ~ChunkSink() = default;

  // Returns false once the rest of the stream is of no use.
  virtual bool feed(std::string_view chunk) = 0;
  virtual void finish() = 0;
  // Null if it has no use for one, or not yet.
  virtual std::unique_ptr<Scout> make_scout() { return nullptr; }
};

class MemorySource final : public Source {
 public:
  explicit MemorySource(std::string bytes) : bytes_(std::move(bytes)) {}

  Result<size_t> read(uint64_t offset, std::span<char> buffer) override {
    if (offset >= bytes_.size()) return size_t{0};
    return bytes_.copy(buffer.data(), buffer.size(), static_cast<size_t>(offset));
  }

 private:
  std::string bytes_;
};

}  // namespace tlview
