#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

namespace tlview {

constexpr uint32_t kNoIndex = std::numeric_limits<uint32_t>::max();

// What a record is. Records that agree in all of this share one instance.
struct RecordType {
  std::string_view kind;      // as in the log: "artifact", "dynamo_output_graph"
  std::string_view name;      // of what it holds: an artifact's own name, and otherwise the kind
  std::string_view subgraph;  // the region of the graph that Inductor was compiling on its own
  bool claims_json = false;
  bool is_event = false;  // its payload belongs to the timeline and is no artifact
};

// Where a record is in its input. A run of small records that only describe a compile's inputs
// takes one entry, since they are most of a log's records.
struct Record {
  static constexpr size_t kMaxParts = std::numeric_limits<uint8_t>::max();

  const RecordType* type = nullptr;
  uint64_t offset = 0;
  uint32_t size = 0;  // in the input, with the payload
  uint32_t payload_size = kNoIndex;
  uint32_t line = 0;
  uint32_t compile = kNoIndex;  // into Process::compiles
  uint32_t count = 1;
  uint16_t attempt = 0;
  bool has_attempt = false;
  uint8_t part = 0;  // 0 if it is the process's own, or else its number in Process::parts

  bool has_payload() const { return payload_size != kNoIndex; }
  bool is_artifact() const { return has_payload() && !type->is_event; }
};

}  // namespace tlview
