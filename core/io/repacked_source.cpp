#define ZLIB_CONST
#include <zlib.h>

#include <vector>

#include "base/text.h"
#include "base/wording.h"
#include "io/packing.h"

namespace tlview {
namespace {

constexpr size_t kRepackedBytes = size_t{256} << 10U;
constexpr uint64_t kMaxRepackedBytes = 1'000'000'000;

// Empty if there is no memory for it.
std::string deflate_block(std::string_view text) {
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    return {};
  std::string packed(deflateBound(&stream, static_cast<uLong>(text.size())), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

class RepackedSource final : public StreamedSource {
 public:
  explicit RepackedSource(std::unique_ptr<OnePassDecoder> decoder) : decoder_(std::move(decoder)) {}

  bool stream(std::string_view chunk, bool at_end, ChunkSink& sink) override {
    bool wanted = decoder_ != nullptr;
    while (wanted && make_room()) {
      const size_t written = decoder_->decode(chunk, std::span(last_).subspan(last_size_), at_end);
      damage_ = decoder_->damage();
      if (written == 0) break;
      last_size_ += written;
      wanted = sink.feed(std::string_view(last_).substr(last_size_ - written, written));
    }
    wanted = wanted && damage_.empty();
    if (at_end || !wanted) {
      decoder_.reset();  // its window takes megabytes
      last_ = last_.substr(0, last_size_);
    }
    return wanted;
  }

  const std::string& damage() const override { return damage_; }

  Result<size_t> read(uint64_t offset, std::span<char> buffer) override {
    size_t filled = 0;
    while (filled < buffer.size() &&
           offset < blocks_.size() * uint64_t{kRepackedBytes} + last_size_) {
      const std::string_view text = text_of_block(static_cast<size_t>(offset / kRepackedBytes));
      if (text.empty()) return Error{"there is no memory to unpack it."};
      const size_t copied = text.copy(&buffer[filled], buffer.size() - filled,
                                      static_cast<size_t>(offset % kRepackedBytes));
      filled += copied;
      offset += copied;
    }
    return filled;
  }

 private:
  bool make_room() {
    last_.resize(kRepackedBytes);
    if (last_size_ < kRepackedBytes) return true;
    repacked_bytes_ += blocks_.emplace_back(deflate_block(last_)).size();
    last_size_ = 0;
    if (repacked_bytes_ > kMaxRepackedBytes) {
      damage_ = concat("the rest would take more than ", format_bytes(kMaxRepackedBytes),
                       " of memory, which is the limit. Unpack the file first");
    }
    return damage_.empty();
  }

  std::string_view text_of_block(size_t index) {
    if (index == blocks_.size()) return std::string_view(last_).substr(0, last_size_);
    if (index != inflated_index_ || inflated_.size() != kRepackedBytes) {
      std::string_view packed = blocks_[index];
      inflated_.resize(kRepackedBytes);
      if (make_deflate_decoder()->decode(packed, inflated_, true) != kRepackedBytes)
        inflated_.clear();
      inflated_index_ = index;
    }
    return inflated_;
  }

  std::unique_ptr<OnePassDecoder> decoder_;
  std::string damage_;
  std::vector<std::string> blocks_;
  uint64_t repacked_bytes_ = 0;
  std::string last_;  // the block that is being filled
  size_t last_size_ = 0;
  std::string inflated_;
  size_t inflated_index_ = 0;
};

}  // namespace

std::shared_ptr<StreamedSource> make_repacked_source(std::unique_ptr<OnePassDecoder> decoder) {
  return std::make_shared<RepackedSource>(std::move(decoder));
}

}  // namespace tlview
