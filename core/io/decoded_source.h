#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/decoder.h"

namespace tlview {

// The first pass leaves checkpoints, and a later read decodes again from the nearest one.
class DecodedSource final : public StreamedSource {
 public:
  DecodedSource(std::shared_ptr<Source> encoded, std::unique_ptr<Decoder> decoder);

  bool stream(std::string_view chunk, bool at_end, ChunkSink& sink) override;
  const std::string& damage() const override { return first_pass_.decoder->damage(); }
  Result<size_t> read(uint64_t offset, std::span<char> buffer) override;

 private:
  struct Position {
    std::unique_ptr<Decoder> decoder;
    uint64_t encoded_offset = 0;
    uint64_t offset = 0;

    Position clone() const { return {decoder->clone(), encoded_offset, offset}; }
    size_t advance(std::string_view& input, std::span<char> output, bool at_end);
  };

  void move_cursor_towards(uint64_t offset);
  Result<size_t> decode_at_cursor(std::span<char> output);

  std::shared_ptr<Source> encoded_;
  Position first_pass_;
  bool has_ended_ = false;
  std::vector<char> first_pass_buffer_;
  std::vector<Position> checkpoints_;
  // Where the last read ended, so that reading in order decodes each byte once.
  Position cursor_;
  std::string cursor_buffer_;
  std::string_view cursor_input_;
};

}  // namespace tlview
