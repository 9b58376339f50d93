#pragma once

#include "importers/mixed_text.h"
#include "io/line_sink.h"

namespace tlview {

// What the importers of line-by-line formats share.
class InputSink : public LineSink {
 public:
  InputSink(Log& log, Input& input) : log_(log), input_(input), lookout_(input) {}

 protected:
  struct RawLine {
    std::string_view text;
    uint64_t offset = 0;
    uint64_t end = 0;  // past its newline
  };

  // Counts each line, then gives it to `read`.
  template <typename Read>
  void for_each_line(std::string_view lines, uint64_t offset, Read read) {
    while (!lines.empty()) {
      const std::string_view text = take_line(lines);
      ++line_;
      read(RawLine{text, offset, offset + text.size() + 1});
      offset += text.size() + 1;
    }
  }

  void skip_long_line() override { input_.report("too_large", ++line_, describe_long_line()); }
  // Called when `input_` has its size.
  virtual void close(bool has_final_newline) = 0;

  Log& log_;
  Input& input_;
  Lookout lookout_;
  uint32_t line_ = 0;  // the number of the last line read

 private:
  void end(uint64_t total_bytes, bool has_final_newline) final {
    input_.bytes = total_bytes;
    input_.lines = line_;
    close(has_final_newline);
  }
};

}  // namespace tlview
