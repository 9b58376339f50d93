#pragma once

#include "base/md5.h"
#include "importers/op_sites.h"
#include "importers/xla/line.h"

namespace tlview::xla {

// Reads PT_XLA_DEBUG's analysis blocks and the graphs of XLA_SAVE_TENSORS_FILE and
// LTC_SAVE_TENSORS_FILE.
class RunReader {
 public:
  RunReader(Log& log, Input& input, Process& process, OpSites& sites);

  // False for a line that is of neither.
  bool read(const Line& line);
  void finish();

 private:
  enum class State : uint8_t { kIdle, kCause, kDetails, kSavedHeading, kGraph };

  void begin(GraphRun::Kind kind, State state, uint32_t line);
  void close();
  void abandon();
  bool read_analysis(const Line& line);
  bool read_detail(std::string_view text);
  void read_sizes(std::string_view text);
  bool read_graph(const Line& line);
  void add_to_graph(const Line& line);

  Input& input_;
  Process& process_;
  OpSites& sites_;
  const RecordType* graph_type_;

  State state_ = State::kIdle;
  GraphRun run_;
  Stack frames_;  // innermost first
  std::optional<Record> graph_;
  uint64_t graph_bytes_ = 0;
  uint32_t blank_lines_ = 0;
  bool is_hlo_ = false;
  Md5 graph_digest_;
};

}  // namespace tlview::xla
