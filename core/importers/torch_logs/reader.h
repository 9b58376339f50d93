#pragma once

#include <map>

#include "base/string_map.h"
#include "store/log.h"

namespace tlview::torch_logs {

// A record is a stretch of the text that starts and ends with its own lines. Others may lie
// between.
class Reader final : public RecordReader {
 public:
  explicit Reader(const Input& input) : input_(input) {}

  // An event is put together from several lines, so it is kept and not read again. Takes them in
  // order.
  void keep(const Record& record, ShapeEvent parsed);

  // Reading every graph again would take longer than reading the log did.
  void keep_outline(const Record& graph, std::string_view lines) {
    outlines_[graph.offset] = lines;
  }

  std::string outline(const Record& graph) const override;
  Payload payload(const Record& record) const override;
  std::vector<RawRecord> raw(const Record& record) const override;
  std::optional<ShapeEvent> shape_event(const Record& record) const override;

 private:
  const Input& input_;
  std::map<const Record*, ShapeEvent> shape_events_;
  std::map<uint64_t, std::string_view> outlines_;  // by where the graph begins
  StringMap<std::vector<std::string>> symbol_sources_;
  const ShapeEvent* last_guard_ = nullptr;
  std::vector<ShapeEvent*> unplaced_;
};

}  // namespace tlview::torch_logs
