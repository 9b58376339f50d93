#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "io/source.h"

namespace tlview::tlparse {

// Where a report goes. Paths are relative and safe. The owner keeps any error for the end.
class Folder {
 public:
  virtual ~Folder() = default;

  virtual std::unique_ptr<ChunkSink> open(const std::string& path) = 0;

  void write(const std::string& path, std::string_view bytes) {
    const std::unique_ptr<ChunkSink> file = open(path);
    file->feed(bytes);
    file->finish();
  }
};

class Subfolder final : public Folder {
 public:
  Subfolder(Folder& parent, std::string name) : parent_(parent), name_(std::move(name)) {}

  std::unique_ptr<ChunkSink> open(const std::string& path) override {
    return parent_.open(name_ + '/' + path);
  }

 private:
  Folder& parent_;
  std::string name_;
};

}  // namespace tlview::tlparse
