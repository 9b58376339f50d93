#pragma once

#include <string>

#include "importers/torch_logs/line.h"

namespace tlview::xla {

struct Line {
  std::string_view text;  // without colours, a launcher's prefix or trailing spaces
  uint32_t number = 0;
  uint64_t offset = 0;
  uint64_t end = 0;
};

// Takes off what stands before XLA's own text. Besides the launchers that console output knows,
// that is whatever is found before one of XLA's headings.
class LineCleaner {
 public:
  // A lead that is already known, for reading part of a text.
  explicit LineCleaner(std::string_view usual_lead = {}) : usual_lead_(usual_lead) {}

  const std::string& usual_lead() const { return usual_lead_; }
  // The result is valid until the next call, and while `raw` is.
  const torch_logs::Line& clean(std::string_view raw);

 private:
  torch_logs::LineParser parser_;
  torch_logs::Line line_;
  std::string usual_lead_;
};

// Tells, line by line, whether a text has anything that only XLA or Lazy Tensor Core writes.
class Clues {
 public:
  bool shows_xla(std::string_view text);

 private:
  enum class Previous : uint8_t { kOther, kName, kGraph, kDot };
  Previous previous_ = Previous::kOther;
};

}  // namespace tlview::xla
