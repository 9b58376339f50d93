#include "search/window.h"

#include <cstring>

#include "base/text.h"

namespace tlview::search {

bool Window::slide(uint64_t offset, size_t bytes) {
  const auto dropped = static_cast<size_t>(offset - begin_);
  filled_ -= dropped;
  whole_ -= dropped;
  begin_ = offset;
  std::memmove(buffer_.data(), buffer_.data() + dropped, filled_);

  while (begin_ + filled_ < input_.bytes) {
    const uint64_t left = input_.bytes - begin_ - filled_;
    const auto wanted = static_cast<size_t>(std::min<uint64_t>(bytes, left));
    if (buffer_.size() <= filled_ + wanted) buffer_.resize(filled_ + wanted + 1);
    const Result<size_t> read = input_.source->read(begin_ + filled_, {&buffer_[filled_], wanted});
    if (!read || *read < wanted) {
      input_.read_error =
          Error{read ? input_.name + " has changed since it was opened."
                     : concat("Cannot read ", input_.name, " again: ", read.error().message)};
      return false;
    }
    const size_t old = std::exchange(filled_, filled_ + wanted);
    if (wanted == left && buffer_[filled_ - 1] != '\n') buffer_[filled_++] = '\n';
    const size_t newline = std::string_view(&buffer_[old], filled_ - old).rfind('\n');
    if (newline == kNotFound) continue;
    whole_ = old + newline + 1;
    return true;
  }
  return false;
}

std::string_view Window::line_at(uint64_t offset) const {
  const std::string_view rest = between(offset, end());
  return before(rest, "\n");
}

uint64_t Window::start_of_line(uint64_t offset) const {
  const size_t newline = between(begin_, offset).rfind('\n');
  return newline == kNotFound ? begin_ : begin_ + newline + 1;
}

}  // namespace tlview::search
