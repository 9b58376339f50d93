#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json_skim.h"
#include "importers/torch_trace/record_line.h"

namespace tlview::torch_trace {

// A line, or a run of payload lines, with all that can be told of it without the lines before.
struct Scanned {
  std::string_view text;       // with its newline
  uint32_t payload_lines = 0;  // 0 for any other line
  std::optional<RecordLine> record;
  SkimOutcome json;
  Envelope envelope;               // if the JSON is valid
  std::vector<JsonMember> fields;  // of its body, if it is a record of metrics
};

// Most records are an earlier one but for their digits and the words in their strings. Those cannot
// change where the parts of a line are, or whether it is valid, so comparing takes the place of
// parsing.
class LineScanner {
 public:
  // Scans what `lines` begins with. It ends in a newline.
  void scan(std::string_view lines, Scanned& scanned);

 private:
  struct Shape {
    std::vector<char> pattern;
    Stretch time, emitter, json;
    EnvelopeLayout envelope;
  };

  bool recall(std::string_view line, Scanned& scanned) const;
  void remember(std::string_view line, const RecordLine& record, const EnvelopeLayout& envelope);

  std::vector<std::vector<Shape>> shapes_by_length_;
  size_t replacements_ = 0;
  std::vector<JsonMember> members_;
  std::vector<JsonMember> inner_members_;
};

}  // namespace tlview::torch_trace
