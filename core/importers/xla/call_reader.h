#pragma once

#include <string>

#include "importers/op_sites.h"
#include "importers/xla/line.h"

namespace tlview::xla {

// Reads the blocks that each show where one operator was called: the summary of unlowered ones,
// XLA_FNTRACKER_FILE, the size traces of pytorch/xla#3348, and C++ stack traces.
class CallReader {
 public:
  CallReader(Input& input, OpSites& sites) : input_(input), sites_(sites) {}

  // False for a line that is of none.
  bool read(const Line& line, bool takes_stack_traces);
  void finish();

 private:
  enum class Block : uint8_t { kNone, kUnlowered, kTracked, kSizeTrace, kStackTrace };

  static Block block_opened_by(std::string_view text);
  bool goes_on(std::string_view text) const;
  OpSite read_unlowered();
  OpSite read_tracked();
  OpSite read_size_trace();
  const Stack* lazy_frames();

  Input& input_;
  OpSites& sites_;
  Block block_ = Block::kNone;
  std::string text_;
  uint32_t line_ = 0;
  bool has_cpp_frames_ = false;
  bool is_complete_ = false;
};

}  // namespace tlview::xla
