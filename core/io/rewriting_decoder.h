#pragma once

#include "io/decoder.h"

namespace tlview {

// A decoder that rewrites a slice of input at a time, however little room its caller has.
template <typename Derived>
class RewritingDecoder : public Decoder {
 public:
  size_t decode(std::string_view& input, std::span<char> output, bool at_end) final {
    constexpr size_t kSliceBytes = size_t{16} << 10U;
    while (ready_.empty()) {
      const std::string_view slice = input.substr(0, kSliceBytes);
      input.remove_prefix(slice.size());
      static_cast<Derived*>(this)->rewrite(slice, at_end && input.empty(), ready_);
      if (input.empty()) break;
    }
    const size_t written = ready_.copy(output.data(), output.size());
    ready_.erase(0, written);
    return written;
  }

  std::unique_ptr<Decoder> clone() const final {
    return std::make_unique<Derived>(*static_cast<const Derived*>(this));
  }

 private:
  friend Derived;
  RewritingDecoder() = default;
  RewritingDecoder(const RewritingDecoder&) = default;

  std::string ready_;
};

}  // namespace tlview
