#pragma once

#include <memory>
#include <string>

#include "importers/importer.h"

namespace tlview {

// A good size to feed: still in the processor's cache when it is scanned.
constexpr size_t kChunkBytes = size_t{256} << 10U;

// Builds a log from files, telling by content how each is packed and what format it has.
class Loader {
 public:
  // Feed the sink the bytes of `source` and finish it before opening the next file.
  std::unique_ptr<ChunkSink> open(std::string name, std::shared_ptr<Source> source);
  // Notes a file that could not be opened.
  void refuse(std::string name, const Error& error);

  // Goes on as if it had read `later`'s files itself. Loaders share nothing, so each may have been
  // fed by a thread of its own.
  void absorb(Loader later);

  // Fails, saying why for each file, if none was a log.
  Result<std::unique_ptr<Log>> finish();

 private:
  std::unique_ptr<Log> log_ = std::make_unique<Log>();
};

}  // namespace tlview
