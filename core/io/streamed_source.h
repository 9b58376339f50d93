#pragma once

#include <string>
#include <string_view>

#include "io/source.h"

namespace tlview {

// The output of a decoder: streamed once, and readable by offset as far as it has come.
class StreamedSource : public Source {
 public:
  // Decodes the next chunk into `sink`. Returns false once there is no use in more.
  virtual bool stream(std::string_view chunk, bool at_end, ChunkSink& sink) = 0;
  // The decoder's.
  virtual const std::string& damage() const = 0;
};

}  // namespace tlview
