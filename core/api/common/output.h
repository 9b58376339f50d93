#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "io/source.h"

namespace tlview::api {

struct Replacement;

// Where a query that writes logs puts them, one after another.
class Output : public ChunkSink {
 public:
  struct File {
    std::string name;
    std::shared_ptr<Source> source;
  };

  // `name` is empty if the file is to be the only one.
  virtual Status begin_file(const std::string& name) = 0;
  // Gives back what was fed since then, as a receiver would read it.
  virtual Result<File> end_file() = 0;
  // Comes before the files are read back, so that those written have a mapping even if that fails.
  virtual Status keep_mapping(const std::vector<Replacement>& /*mapping*/) { return Done{}; }
  void finish() final {}
};

// Keeps the latest file.
class MemoryOutput final : public Output {
 public:
  Status begin_file(const std::string& /*name*/) override {
    bytes.clear();
    return Done{};
  }
  bool feed(std::string_view chunk) override {
    bytes += chunk;
    return true;
  }
  Result<File> end_file() override { return File{"output", std::make_shared<MemorySource>(bytes)}; }

  std::string bytes;
};

}  // namespace tlview::api
