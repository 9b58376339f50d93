#pragma once

#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "base/md5.h"
#include "importers/input_sink.h"
#include "importers/torch_trace/line_scanner.h"
#include "importers/torch_trace/process_builder.h"

namespace tlview::torch_trace {

// Cuts a file into records and their payloads, gives each to its process, and reports the lines
// that are neither. A damaged line costs that line alone.
class RecordSplitter final : public InputSink {
 public:
  using InputSink::InputSink;

  std::unique_ptr<Scout> make_scout() override;

 private:
  class ChunkScout;

  // The record whose payload may still go on.
  struct OpenRecord {
    Record record;
    ProcessBuilder* builder = nullptr;
    ProcessBuilder::Wanted wanted = ProcessBuilder::Wanted::kNothing;
    bool is_stray = false;
    bool is_interrupted = false;  // a foreign line has come since its last one
    uint64_t end = 0;
    uint64_t payload_bytes = 0;  // with a newline after every line
    Md5 hash;
    uint64_t hashed_to = 0;
    bool has_hashed_lines = false;
  };

  void read_lines(std::string_view lines, uint64_t offset) override;
  void skip_long_line() override;
  void close(bool has_final_newline) override;

  void read_scanned(const Scanned& scanned, uint64_t offset);
  void read_line(const Scanned& scanned, uint64_t offset);
  void read_other_line(std::string_view line);
  void read_payload_lines(std::string_view lines, uint32_t count, uint64_t offset);
  void keep_wanted_part(std::string_view lines);
  bool payload_is_whole(OpenRecord& open);
  void close_record();
  ProcessBuilder& builder_for(const RecordLine& line, const Envelope& envelope);
  void report(std::string_view kind, std::string message);

  std::deque<ProcessBuilder>& builders_ = log_.unfinished.shared<std::deque<ProcessBuilder>>();
  std::unordered_map<uint64_t, std::vector<ProcessBuilder*>> builders_by_pid_;
  ProcessBuilder* latest_builder_ = nullptr;

  uint32_t damaged_line_ = 0;   // the last that was reported
  bool is_outside_log_ = true;  // above the first record, or past a Markdown fence
  std::optional<OpenRecord> open_;
  std::vector<Record> leading_strays_;  // wait for a process to belong to
  std::string checksum_;
  std::string kept_lines_;
  LineScanner scanner_;
  std::span<const Scanned> scouted_;  // the last whole lines of the chunk that is being fed
};

}  // namespace tlview::torch_trace
