#pragma once

#include <memory>
#include <string_view>

#include "io/source.h"
#include "model/log.h"

namespace tlview {

// Reads the files of one format into a log.
class Importer {
 public:
  virtual ~Importer() = default;

  virtual std::string_view format() const = 0;
  // `head` is the start of a file, and may end anywhere.
  virtual bool recognises(std::string_view head) const = 0;
  // Whether its lines also turn up before those of other formats, so that a short head cannot tell.
  virtual bool is_last_resort() const { return false; }
  virtual std::unique_ptr<ChunkSink> open(Input& input) = 0;
  // After the last file: settles what depends on more than one.
  virtual void finish() {}
};

}  // namespace tlview
