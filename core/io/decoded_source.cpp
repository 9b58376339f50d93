#include "io/decoded_source.h"

#include <algorithm>

namespace tlview {
namespace {

// A gzip checkpoint takes 40 kB: 1% of the log, for at most some 15 ms to reach any byte.
constexpr uint64_t kCheckpointSpacing = uint64_t{4} << 20U;
constexpr size_t kOutputBytes = size_t{256} << 10U;
constexpr size_t kInputBytes = size_t{64} << 10U;

}  // namespace

size_t DecodedSource::Position::advance(std::string_view& input, std::span<char> output,
                                        bool at_end) {
  const size_t available = input.size();
  const size_t written = decoder->decode(input, output, at_end);
  encoded_offset += available - input.size();
  offset += written;
  return written;
}

DecodedSource::DecodedSource(std::shared_ptr<Source> encoded, std::unique_ptr<Decoder> decoder)
    : encoded_(std::move(encoded)), first_pass_{std::move(decoder)} {
  checkpoints_.push_back(first_pass_.clone());
}

bool DecodedSource::stream(std::string_view chunk, bool at_end, ChunkSink& sink) {
  first_pass_buffer_.resize(kOutputBytes);
  has_ended_ = at_end;
  bool wanted = true;
  while (wanted) {
    const size_t written = first_pass_.advance(chunk, first_pass_buffer_, at_end);
    if (written == 0) break;
    if (first_pass_.offset - checkpoints_.back().offset >= kCheckpointSpacing) {
      checkpoints_.push_back(first_pass_.clone());
    }
    wanted = sink.feed({first_pass_buffer_.data(), written});
  }
  if (at_end) first_pass_buffer_ = std::vector<char>();
  return wanted && damage().empty();
}

void DecodedSource::move_cursor_towards(uint64_t offset) {
  const Position& nearest = *std::prev(std::ranges::upper_bound(checkpoints_, offset, {},  //
                                                                &Position::offset));
  if (cursor_.decoder && nearest.offset <= cursor_.offset && cursor_.offset <= offset) return;
  cursor_ = nearest.clone();
  cursor_input_ = {};
}

Result<size_t> DecodedSource::decode_at_cursor(std::span<char> output) {
  while (true) {
    const size_t written = cursor_.advance(cursor_input_, output, false);
    if (written != 0 || !cursor_.decoder->damage().empty()) return written;
    cursor_buffer_.resize(kInputBytes);
    Result<size_t> read = encoded_->read(cursor_.encoded_offset, cursor_buffer_);
    if (!read) return read;
    // A decoder may hold bytes back until it knows that nothing follows.
    if (*read == 0) return has_ended_ ? cursor_.advance(cursor_input_, output, true) : 0;
    cursor_input_ = {cursor_buffer_.data(), *read};
  }
}

Result<size_t> DecodedSource::read(uint64_t offset, std::span<char> buffer) {
  move_cursor_towards(offset);
  const auto next_skip = [&] {
    return static_cast<size_t>(std::min<uint64_t>(offset - cursor_.offset, kOutputBytes));
  };
  std::vector<char> skipped(next_skip());
  size_t filled = 0;
  while (filled < buffer.size()) {
    const bool skipping = cursor_.offset < offset;
    Result<size_t> written =
        decode_at_cursor(skipping ? std::span(skipped).first(next_skip()) : buffer.subspan(filled));
    if (!written) return written;
    if (*written == 0) break;
    if (!skipping) filled += *written;
  }
  return filled;
}

}  // namespace tlview
