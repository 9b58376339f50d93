#pragma once

#include <string>
#include <string_view>

namespace tlview::search {

// Finds one string, sixteen places at a time. A plain search sees most of a log's bytes only here.
class Literal {
 public:
  // Each place may cost a comparison of the whole string, which this keeps constant.
  static constexpr size_t kMaxBytes = 48;

  // Takes the first kMaxBytes. The empty string is found everywhere.
  Literal(std::string_view bytes, bool ignores_case);

  size_t size() const { return bytes_.size(); }
  // The first place at or after `from`, or kNotFound.
  size_t find(std::string_view text, size_t from = 0) const;

 private:
  bool is_at(const char* place) const;

  // A byte matches if, with the bits of `folds_` set, it is that of `bytes_`.
  std::string bytes_;
  std::string folds_;
};

}  // namespace tlview::search
