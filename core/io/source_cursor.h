#pragma once

#include <iterator>
#include <string>

#include "io/source.h"

namespace tlview {

// Walks a source a character at a time, for a parser that takes iterators, and knows where it is.
class SourceCursor {
 public:
  // All copies share the cursor's place. One made from nothing is the end.
  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    SourceCursor* cursor = nullptr;

    char operator*() const { return cursor->buffer_[cursor->at_]; }
    Iterator& operator++() {
      cursor->advance();
      return *this;
    }
    bool operator==(const Iterator& /*end*/) const { return cursor->at_end(); }
  };

  SourceCursor(Source& source, uint64_t bytes);

  Iterator begin() { return {this}; }
  static Iterator end() { return {}; }
  bool at_end() const { return at_ == buffer_.size(); }
  // False if it reaches the end instead.
  bool skip_to(char wanted);

  // Of the last character taken, each from 1.
  uint32_t line() const { return line_; }
  uint64_t column() const { return offset_ + at_ - line_offset_; }

 private:
  void advance() {
    if (buffer_[at_++] == '\n') {
      ++line_;
      line_offset_ = offset_ + at_;
    }
    if (at_end()) refill();
  }
  void refill();

  Source& source_;
  uint64_t bytes_;
  std::string buffer_;
  uint64_t offset_ = 0;  // of the buffer
  size_t at_ = 0;
  uint32_t line_ = 1;
  uint64_t line_offset_ = 0;
};

}  // namespace tlview
