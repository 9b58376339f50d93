#include <zstd.h>
#include <zstd_errors.h>

#include "io/packing.h"

namespace tlview {
namespace {

class ZstdDecoder final : public OnePassDecoder {
 public:
  size_t decode(std::string_view& input, std::span<char> output, bool at_end) override {
    if (!context_) damage_ = "there is no memory to unpack the zstd data";
    ZSTD_inBuffer from = {input.data(), input.size(), 0};
    ZSTD_outBuffer to = {output.data(), output.size(), 0};
    while (damage_.empty() && to.pos == 0 && (is_in_frame_ || from.pos < from.size)) {
      // With no input it may still hold output, but the library fails if asked too often in vain.
      const bool has_input = from.pos < from.size;
      if (!has_input && is_drained_) break;
      const size_t status = ZSTD_decompressStream(context_.get(), &to, &from);
      if (ZSTD_isError(status) != 0) damage_ = describe(ZSTD_getErrorCode(status));
      is_in_frame_ = status != 0;
      is_drained_ = to.pos < to.size;
    }
    input.remove_prefix(from.pos);
    if (at_end && is_in_frame_ && to.pos == 0 && damage_.empty())
      damage_ = "the zstd data is cut off";
    return to.pos;
  }

 private:
  static const char* describe(ZSTD_ErrorCode error) {
    if (error == ZSTD_error_frameParameter_windowTooLarge)
      return "the zstd data needs a window of over 128 MiB, which is the limit. Unpack it first";
    if (error == ZSTD_error_dictionary_wrong)
      return "the zstd data needs the dictionary that it was packed with. Unpack it first";
    return error == ZSTD_error_checksum_wrong ? "the zstd data does not match its checksum"
                                              : "the zstd data is damaged";
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
  bool is_in_frame_ = false;
  bool is_drained_ = true;
};

}  // namespace

std::unique_ptr<OnePassDecoder> make_zstd_decoder() { return std::make_unique<ZstdDecoder>(); }

}  // namespace tlview
