#pragma once

#include <string>
#include <utility>

#include "base/result.h"

namespace tlview::cli {

// A private temporary directory, removed with all that it holds when it goes.
class ScratchDirectory {
 public:
  static Result<ScratchDirectory> create();
  // Hidden, and on the same file system as `parent`, so that its files can be moved there.
  static Result<ScratchDirectory> create_in(const std::string& parent);

  ScratchDirectory(ScratchDirectory&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ~ScratchDirectory();

  const std::string& path() const { return path_; }

 private:
  explicit ScratchDirectory(std::string path) : path_(std::move(path)) {}

  std::string path_;
};

}  // namespace tlview::cli
