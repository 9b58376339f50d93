#include "io/masked_source.h"

#include <algorithm>
#include <utility>

namespace tlview {
namespace {

class MaskedSource final : public Source {
 public:
  MaskedSource(std::shared_ptr<Source> text, Stretches hidden)
      : text_(std::move(text)), hidden_(std::move(hidden)) {}

  Result<size_t> read(uint64_t offset, std::span<char> buffer) override {
    const Result<size_t> size = text_->read(offset, buffer);
    if (!size) return size.error();
    const uint64_t end = offset + *size;
    for (auto stretch =
             std::ranges::upper_bound(hidden_.all(), offset, {}, &Stretches::Stretch::end);
         stretch != hidden_.all().end() && stretch->begin < end; ++stretch) {
      std::replace_if(
          buffer.data() + (std::max(stretch->begin, offset) - offset),
          buffer.data() + (std::min(stretch->end, end) - offset), [](char c) { return c != '\n'; },
          ' ');
    }
    return *size;
  }

 private:
  std::shared_ptr<Source> text_;
  Stretches hidden_;
};

}  // namespace

void Stretches::add(uint64_t begin, uint64_t end) {
  if (!all_.empty() && begin <= all_.back().end) {
    all_.back().end = std::max(all_.back().end, end);
  } else if (begin < end) {
    all_.push_back({begin, end});
  }
}

Stretches Stretches::inverse(uint64_t size) const {
  Stretches others;
  uint64_t at = 0;
  for (const Stretch& stretch : all_) others.add(std::exchange(at, stretch.end), stretch.begin);
  others.add(at, size);
  return others;
}

std::shared_ptr<Source> make_masked_source(std::shared_ptr<Source> text, Stretches hidden) {
  return std::make_shared<MaskedSource>(std::move(text), std::move(hidden));
}

}  // namespace tlview
