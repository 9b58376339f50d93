#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "base/json_skim.h"
#include "store/compile_id.h"

namespace tlview::torch_trace {

// V1225 04:05:16.279000 17572 torch/_dynamo/utils.py:2363] {"kind": {...}, "frame_id": 0, ...}
struct RecordLine {
  std::string_view time;     // "1225 04:05:16.279000"
  uint64_t pid = 0;          // a thread id in PyTorch 2.4
  std::string_view emitter;  // file:line
  std::string_view json;

  // Skips whatever a launcher put in front. Does not check the JSON.
  static std::optional<RecordLine> parse(std::string_view line);
};

// The top level of a record's JSON.
struct Envelope {
  std::string_view kind;
  std::string_view body;      // the JSON under that key
  std::string_view subgraph;  // its name, as JSON
  CompileId id;
  std::optional<uint32_t> attempt;
  std::optional<uint32_t> rank;
  std::optional<std::string_view> checksum;  // present if a payload follows

  static Envelope from(const std::vector<JsonMember>& members);
};

// A part of a line, by where it is. One that is absent begins at 0, where no part can.
struct Stretch {
  uint32_t begin = 0;
  uint32_t size = 0;

  static Stretch of(std::string_view part, const char* line) {
    return {static_cast<uint32_t>(part.data() - line), static_cast<uint32_t>(part.size())};
  }
  std::string_view in(const char* line) const { return {line + begin, size}; }
};

// Where the parts of an Envelope are. It serves every line that is laid out alike.
struct EnvelopeLayout {
  Stretch kind, body, subgraph, frame, number, autograd, attempt, rank, checksum;

  static EnvelopeLayout from(const std::vector<JsonMember>& members, const char* line);
  void read(const char* line, Envelope& envelope) const;
};

}  // namespace tlview::torch_trace
