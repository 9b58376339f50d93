#define ZLIB_CONST
#include <zlib.h>

#include <vector>

#include "io/packing.h"

namespace tlview {
namespace {

class GzipEncoder final : public ChunkSink {
 public:
  explicit GzipEncoder(ChunkSink& output) : output_(output) {
    constexpr int kMemoryLevel = 9;
    wanted_ = deflateInit2(&stream_, Z_DEFAULT_COMPRESSION, Z_DEFLATED, 16 + MAX_WBITS,
                           kMemoryLevel, Z_DEFAULT_STRATEGY) == Z_OK;
  }
  GzipEncoder(const GzipEncoder&) = delete;
  GzipEncoder& operator=(const GzipEncoder&) = delete;
  ~GzipEncoder() override { deflateEnd(&stream_); }

  bool feed(std::string_view chunk) override {
    for (size_t at = 0; at < chunk.size(); at += buffer_.size())
      pack(chunk.substr(at, buffer_.size()), Z_NO_FLUSH);
    return wanted_;
  }

  void finish() override { pack({}, Z_FINISH); }

 private:
  void pack(std::string_view input, int flush) {
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    for (bool is_full = true; is_full && wanted_;) {
      stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
      stream_.avail_out = static_cast<uInt>(buffer_.size());
      deflate(&stream_, flush);
      is_full = stream_.avail_out == 0;
      const size_t written = buffer_.size() - stream_.avail_out;
      if (written != 0) wanted_ = output_.feed({buffer_.data(), written});
    }
  }

  ChunkSink& output_;
  z_stream stream_{};
  std::vector<char> buffer_ = std::vector<char>(size_t{256} << 10U);
  bool wanted_ = false;
};

}  // namespace

std::unique_ptr<ChunkSink> make_gzip_encoder(ChunkSink& output) {
  return std::make_unique<GzipEncoder>(output);
}

}  // namespace tlview
