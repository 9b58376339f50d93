#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

#include "base/text.h"
#include "io/packing.h"

namespace tlview {
namespace {

constexpr int kGzipWindowBits = 16 + MAX_WBITS;
constexpr size_t kMaxStepBytes = size_t{1} << 30U;  // zlib counts in 32 bits

class GzipDecoder final : public Decoder {
 public:
  explicit GzipDecoder(bool is_bare) : is_bare_(is_bare) {
    check(inflateInit2(&stream_, is_bare ? -MAX_WBITS : kGzipWindowBits));
  }
  GzipDecoder(const GzipDecoder& other)
      : Decoder(other), is_bare_(other.is_bare_), between_members_(other.between_members_) {
    check(inflateCopy(&stream_, &other.stream_));
  }
  GzipDecoder& operator=(const GzipDecoder&) = delete;
  ~GzipDecoder() override { inflateEnd(&stream_); }

  size_t decode(std::string_view& input, std::span<char> output, bool at_end) override {
    size_t written = 0;
    while (written == 0 && damage_.empty()) {
      if (between_members_) {
        // Tape and block devices pad with zeros.
        const size_t next = is_bare_ ? kNotFound : input.find_first_not_of('\0');
        input.remove_prefix(std::min(next, input.size()));
        if (input.empty()) break;
        check(inflateReset(&stream_));
      }
      written = inflate_step(input, output);
      if (written == 0 && input.empty()) {
        if (at_end && !between_members_ && damage_.empty())
          damage_ = concat(subject(), " is cut off");
        break;
      }
    }
    return written;
  }

  std::unique_ptr<Decoder> clone() const override { return std::make_unique<GzipDecoder>(*this); }

 private:
  size_t inflate_step(std::string_view& input, std::span<char> output) {
    const auto available = static_cast<uInt>(std::min(input.size(), kMaxStepBytes));
    const auto room = static_cast<uInt>(std::min(output.size(), kMaxStepBytes));
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = available;
    stream_.next_out = reinterpret_cast<Bytef*>(output.data());
    stream_.avail_out = room;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    between_members_ = status == Z_STREAM_END;
    if (status != Z_STREAM_END && status != Z_BUF_ERROR) check(status);
    input.remove_prefix(available - stream_.avail_in);
    return room - stream_.avail_out;
  }

  std::string_view subject() const { return is_bare_ ? "the packed data" : "the gzip data"; }

  void check(int status) {
    if (status == Z_OK) return;
    const char* detail = stream_.msg != nullptr ? stream_.msg : zError(status);
    damage_ = concat(subject(), " is damaged (", detail, ")");
  }

  mutable z_stream stream_{};  // inflateCopy does not take its source as const
  bool is_bare_;               // one deflate stream, with no header or checksum
  bool between_members_ = false;
};

}  // namespace

std::unique_ptr<Decoder> make_gzip_decoder() { return std::make_unique<GzipDecoder>(false); }

std::unique_ptr<Decoder> make_deflate_decoder() { return std::make_unique<GzipDecoder>(true); }

}  // namespace tlview
