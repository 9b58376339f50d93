#pragma once

#include <string>

#include "io/source.h"

namespace tlview {

constexpr size_t kMaxLineBytes = 128'000'000;
std::string describe_long_line();
std::string describe_foreign_line(std::string_view line);

// Puts chunks back together into whole lines, copying only a line that straddles two of them.
class LineSink : public ChunkSink {
 public:
  bool feed(std::string_view chunk) final;
  void finish() final;
  // Whether the rest of the stream is of any use.
  virtual bool is_wanted() const { return true; }

 protected:
  // One or more lines, each ending in a newline, the first at `offset` in the stream. A last line
  // that lacks its newline is given one.
  virtual void read_lines(std::string_view lines, uint64_t offset) = 0;
  // Called instead for a line longer than kMaxLineBytes.
  virtual void skip_long_line() = 0;
  virtual void end(uint64_t total_bytes, bool has_final_newline) = 0;

 private:
  void feed_slice(std::string_view slice);
  void hold(std::string_view part);
  void release();

  std::string held_;
  uint64_t held_bytes_ = 0;  // goes on counting when the line is too long to hold
  uint64_t offset_ = 0;      // of the next line
};

}  // namespace tlview
