#pragma once

#include <string>

#include "store/log.h"

namespace tlview::search {

// A stretch of an input's lines that moves forward, reading each byte once.
class Window {
 public:
  Window(const Input& input, uint64_t offset) : input_(input), begin_(offset) {}

  // Drops what lies before `offset`, and takes in `bytes` more, and on to at least one line's end.
  // False at the end of the input, or if it cannot be read: see Input::read_error.
  bool slide(uint64_t offset, size_t bytes);

  // Each ends in a newline, even the input's last.
  std::string_view lines() const { return {buffer_.data(), whole_}; }
  uint64_t begin() const { return begin_; }
  uint64_t end() const { return begin_ + whole_; }
  std::string_view between(uint64_t from, uint64_t to) const {
    return lines().substr(static_cast<size_t>(from - begin_), static_cast<size_t>(to - from));
  }
  // Without its newline.
  std::string_view line_at(uint64_t offset) const;
  // The start of the line that has the byte at `offset`.
  uint64_t start_of_line(uint64_t offset) const;

 private:
  const Input& input_;
  uint64_t begin_;
  std::string buffer_;  // never shrinks, so that it is seldom cleared
  size_t filled_ = 0;
  size_t whole_ = 0;
};

}  // namespace tlview::search
