#pragma once

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <span>
#include <string>

#include "base/result.h"
#include "base/text.h"
#include "cli/system/file_system.h"

namespace tlview::cli {

struct FileCloser {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

inline Error system_error() { return {concat(std::strerror(errno), ".")}; }

// Null if it cannot be opened. Its readers have buffers of their own.
inline File open_for_reading(const std::string& path) {
  File file(std::fopen(path.c_str(), "rb"));
  if (file) std::setvbuf(file.get(), nullptr, _IONBF, 0);
  return file;
}

inline Result<size_t> read_next(std::FILE* file, std::span<char> buffer) {
  const size_t size = std::fread(buffer.data(), 1, buffer.size(), file);
  if (std::ferror(file) != 0) return system_error();
  return size;
}

inline Result<size_t> read_at(std::FILE* file, uint64_t offset, std::span<char> buffer) {
  if (!seek(file, offset, SEEK_SET)) return system_error();
  return read_next(file, buffer);
}

}  // namespace tlview::cli
