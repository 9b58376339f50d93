#include "search/literal.h"

#include <bit>

#include "base/simd.h"
#include "base/text.h"

namespace tlview::search {

Literal::Literal(std::string_view bytes, bool ignores_case) {
  constexpr char kCaseBit = 'a' - 'A';
  for (const char c : bytes.substr(0, kMaxBytes)) {
    const bool folds = ignores_case && to_lower(c) >= 'a' && to_lower(c) <= 'z';
    bytes_ += folds ? to_lower(c) : c;
    folds_ += folds ? kCaseBit : '\0';
  }
}

bool Literal::is_at(const char* place) const {
  for (size_t i = 0; i < size(); ++i) {
    if ((place[i] | folds_[i]) != bytes_[i]) return false;
  }
  return true;
}

size_t Literal::find(std::string_view text, size_t from) const {
  if (text.size() < size() || from > text.size() - size()) return kNotFound;
  if (bytes_.empty()) return from;
  const size_t end = text.size() - size() + 1;
  const char* const data = text.data();

  // Few places agree in the first, the middle and the last byte.
  const auto probe = [this, data](size_t index) {
    return [bytes = data + index, fold = static_cast<signed char>(folds_[index]),
            wanted = static_cast<signed char>(bytes_[index])](size_t at) -> simd::Bytes {
      return (simd::load(bytes + at) | fold) == wanted;
    };
  };
  const auto first = probe(0);
  const auto middle = probe(size() / 2);
  const auto last = probe(size() - 1);

  size_t at = from;
  for (; end - at >= simd::kWidth; at += simd::kWidth) {
    for (uint32_t hits = simd::bits(first(at) & middle(at) & last(at)); hits != 0;
         hits &= hits - 1) {
      const size_t place = at + std::countr_zero(hits);
      if (is_at(data + place)) return place;
    }
  }
  for (; at < end; ++at) {
    if (is_at(data + at)) return at;
  }
  return kNotFound;
}

}  // namespace tlview::search
