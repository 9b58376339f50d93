#include "io/source_cursor.h"

#include <algorithm>

namespace tlview {

SourceCursor::SourceCursor(Source& source, uint64_t bytes) : source_(source), bytes_(bytes) {
  refill();
}

bool SourceCursor::skip_to(char wanted) {
  while (!at_end() && buffer_[at_] != wanted) advance();
  return !at_end();
}

void SourceCursor::refill() {
  constexpr uint64_t kBufferBytes = uint64_t{4} << 20U;
  offset_ += buffer_.size();
  at_ = 0;
  buffer_.resize(static_cast<size_t>(std::min(kBufferBytes, bytes_ - offset_)));
  const Result<size_t> read = buffer_.empty() ? size_t{0} : source_.read(offset_, buffer_);
  buffer_.resize(read ? *read : 0);
}

}  // namespace tlview
