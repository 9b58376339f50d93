#include <lzma.h>

#include "io/packing.h"

namespace tlview {
namespace {

class XzDecoder final : public OnePassDecoder {
 public:
  XzDecoder() {
    constexpr uint64_t kMaxMemory = uint64_t{129} << 20U;  // `xz -9` needs 65 MiB
    check(lzma_stream_decoder(&stream_, kMaxMemory, LZMA_CONCATENATED));
  }
  XzDecoder(const XzDecoder&) = delete;
  XzDecoder& operator=(const XzDecoder&) = delete;
  ~XzDecoder() override { lzma_end(&stream_); }

  size_t decode(std::string_view& input, std::span<char> output, bool at_end) override {
    if (has_ended_ || !damage_.empty()) return 0;
    stream_.next_in = reinterpret_cast<const uint8_t*>(input.data());
    stream_.avail_in = input.size();
    stream_.next_out = reinterpret_cast<uint8_t*>(output.data());
    stream_.avail_out = output.size();
    check(lzma_code(&stream_, at_end ? LZMA_FINISH : LZMA_RUN));
    input.remove_prefix(input.size() - stream_.avail_in);
    const size_t written = output.size() - stream_.avail_out;
    if (at_end && written == 0 && !has_ended_ && damage_.empty())
      damage_ = "the xz data is cut off";
    return written;
  }

 private:
  void check(lzma_ret status) {
    if (status == LZMA_STREAM_END) {
      has_ended_ = true;
    } else if (status == LZMA_MEMLIMIT_ERROR) {
      damage_ = "the xz data needs a window of over 128 MiB, which is the limit. Unpack it first";
    } else if (status == LZMA_OPTIONS_ERROR) {
      damage_ = "the xz data uses a filter that tlview lacks. Unpack it first";
    } else if (status != LZMA_OK && status != LZMA_BUF_ERROR) {
      damage_ = "the xz data is damaged";
    }
  }

  lzma_stream stream_{};
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<OnePassDecoder> make_xz_decoder() { return std::make_unique<XzDecoder>(); }

}  // namespace tlview
