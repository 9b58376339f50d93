#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "io/source.h"

namespace tlview {

// Turns one stream of bytes into another: unpacks it, or changes its encoding.
class OnePassDecoder {
 public:
  virtual ~OnePassDecoder() = default;

  // Removes what it has used from `input` and returns how much it wrote to `output`. `at_end` says
  // that nothing follows `input`. Writing nothing means that it needs more input, or has stopped.
  virtual size_t decode(std::string_view& input, std::span<char> output, bool at_end) = 0;

  // Why it stopped before the proper end of its stream; empty if it has not.
  const std::string& damage() const { return damage_; }

 protected:
  std::string damage_;
};

// A copy taken midway carries on from there, which is how DecodedSource seeks.
class Decoder : public OnePassDecoder {
 public:
  virtual std::unique_ptr<Decoder> clone() const = 0;
};

// The output of a decoder: streamed once, and readable by offset as far as it has come.
class StreamedSource : public Source {
 public:
  // Decodes the next chunk into `sink`. Returns false once there is no use in more.
  virtual bool stream(std::string_view chunk, bool at_end, ChunkSink& sink) = 0;
  // The decoder's.
  virtual const std::string& damage() const = 0;
};

}  // namespace tlview
