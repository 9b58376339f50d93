#include "importers/torch_logs/traceback_catcher.h"

#include "base/text.h"
#include "messages/traceback.h"

namespace tlview::torch_logs {

bool TracebackCatcher::starts_at(std::string_view text) {
  return text == kTracebackHeading || starts_raised_error(text);
}

bool TracebackCatcher::ends_before(std::string_view text) const {
  // Nothing else marks where an exception's message ends and other output resumes.
  constexpr uint32_t kMaxMessageLines = 500;
  return has_advice_ || lines_since_frame_ > kMaxMessageLines || text.starts_with("```") ||
         (text == kTracebackHeading && !expects_traceback_);
}

void TracebackCatcher::begin(const Line& line, uint32_t number, uint64_t offset) {
  message_.begin(MessageKind::kError, line, number, offset);
  is_open_ = true;
  has_advice_ = false;
  lines_since_frame_ = 0;
}

void TracebackCatcher::add(std::string_view text, uint64_t line_end) {
  message_.add(text, line_end);
  lines_since_frame_ = text.starts_with("  File \"") ? 0 : lines_since_frame_ + 1;
  has_advice_ = ends_raised_error(text);
  // A heading such as "Original traceback:" may bring one that is part of the message.
  if (!trim(text).empty())
    expects_traceback_ =
        chains_tracebacks(text) || (text.ends_with(':') && text != kTracebackHeading);
}

const Message& TracebackCatcher::close() {
  is_open_ = false;
  return message_;
}

}  // namespace tlview::torch_logs
