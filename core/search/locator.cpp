#include "search/locator.h"

#include "importers/torch_trace/payload_lines.h"

namespace tlview::search {

void Locator::move_to(uint64_t offset, const Window& window) {
  if (offset >= next_record_) find_record(offset);
  if (record_ != nullptr && record_->offset >= mark_.offset)
    mark_ = {record_->offset, record_->line, 0};

  for (std::string_view lines = window.between(mark_.offset, offset); !lines.empty();) {
    if (lines.front() == '\t') {
      const torch_trace::PayloadLines run = torch_trace::measure_payload_lines(lines);
      lines.remove_prefix(run.bytes);
      mark_.line += run.count;
      mark_.payload_lines += run.count;
    } else {
      take_line(lines);
      ++mark_.line;
    }
  }
  mark_.offset = offset;
}

void Locator::find_record(uint64_t offset) {
  next_record_ = UINT64_MAX;
  for (const Process* process : *writers_) {
    const auto records = process->own_records();
    const auto next = std::ranges::upper_bound(records, offset, {}, &Record::offset);
    if (next != records.end()) next_record_ = std::min(next_record_, next->offset);
    if (next == records.begin()) continue;
    const Record& latest = *std::prev(next);
    if (record_ != nullptr && record_->offset >= latest.offset) continue;
    record_ = &latest;
    process_ = process;
  }
}

}  // namespace tlview::search
