#pragma once

#include "importers/torch_logs/message.h"

namespace tlview::torch_logs {

// Picks the tracebacks out of one stream of the program's output. Python prints the exception of a
// failed compile there, whatever TORCH_LOGS says.
class TracebackCatcher {
 public:
  static bool starts_at(std::string_view text);

  bool is_open() const { return is_open_; }
  // Whether the open traceback ended before this line.
  bool ends_before(std::string_view text) const;
  void begin(const Line& line, uint32_t number, uint64_t offset);
  void add(std::string_view text, uint64_t line_end);
  const Message& close();

 private:
  Message message_;
  bool is_open_ = false;
  bool expects_traceback_ = false;
  bool has_advice_ = false;
  uint32_t lines_since_frame_ = 0;
};

}  // namespace tlview::torch_logs
