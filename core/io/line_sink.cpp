#include "io/line_sink.h"

#include "base/text.h"
#include "base/wording.h"

namespace tlview {

std::string describe_long_line() {
  return concat("This line is over the limit of ", format_bytes(kMaxLineBytes), ".");
}

std::string describe_foreign_line(std::string_view line) {
  constexpr size_t kExcerptBytes = 60;
  return concat("This line is not a record: ", code(shorten(line, kExcerptBytes)));
}

bool LineSink::feed(std::string_view chunk) {
  // In slices, so that whether a line is too long does not depend on the size of the chunks.
  for (size_t at = 0; at < chunk.size(); at += kMaxLineBytes) {
    feed_slice(chunk.substr(at, kMaxLineBytes));
  }
  return is_wanted();
}

void LineSink::feed_slice(std::string_view slice) {
  const size_t first_end = find_text(slice, "\n");
  if (first_end == kNotFound) {
    hold(slice);
    return;
  }
  if (held_bytes_ != 0) {
    hold(slice.substr(0, first_end));
    release();
    slice.remove_prefix(first_end + 1);
  }
  const size_t whole = find_last(slice, "\n") + 1;
  if (whole != 0) read_lines(slice.substr(0, whole), offset_);
  offset_ += whole;
  hold(slice.substr(whole));
}

void LineSink::hold(std::string_view part) {
  held_bytes_ += part.size();
  if (held_bytes_ < kMaxLineBytes) {
    held_ += part;
  } else {
    std::string().swap(held_);
  }
}

void LineSink::release() {
  if (held_bytes_ < kMaxLineBytes) {
    held_ += '\n';
    read_lines(held_, offset_);
  } else {
    skip_long_line();
  }
  offset_ += held_bytes_ + 1;
  held_bytes_ = 0;
  held_.clear();
}

void LineSink::finish() {
  const uint64_t total_bytes = offset_ + held_bytes_;
  const bool has_final_newline = held_bytes_ == 0;
  if (!has_final_newline) release();
  end(total_bytes, has_final_newline);
}

}  // namespace tlview
