#include "tlparse/record_walk.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "importers/loader.h"
#include "importers/torch_trace/payload_lines.h"

namespace tlview::tlparse {
namespace {

using torch_trace::Envelope;
using torch_trace::RecordLine;

// Reads forwards only, so that a compressed file is unpacked once.
class ForwardReader {
 public:
  ForwardReader(const Input& input, ChunkSink* copy) : input_(input), copy_(copy) {}

  std::string_view read(uint64_t offset, size_t size) {
    while (start_ + window_.size() < offset + size) {
      const auto passed = static_cast<size_t>(std::min<uint64_t>(offset - start_, window_.size()));
      window_.erase(0, passed);
      start_ += passed;
      if (!extend()) break;
    }
    const auto at = static_cast<size_t>(std::min<uint64_t>(offset - start_, window_.size()));
    return std::string_view(window_).substr(at, size);
  }

  void copy_rest() {
    if (copy_ != nullptr) read(input_.bytes, 1);
  }

 private:
  bool extend() {
    const uint64_t end = start_ + window_.size();
    const auto size = static_cast<size_t>(std::min<uint64_t>(kChunkBytes, input_.bytes - end));
    const std::string chunk = input_.read(end, size);
    if (copy_ != nullptr) copy_->feed(chunk);
    window_ += chunk;
    return !chunk.empty();
  }

  const Input& input_;
  ChunkSink* copy_;
  std::string window_;
  uint64_t start_ = 0;
};

void walk_file(const Context& context, const Processes& processes, ChunkSink* copy,
               const std::function<void(const Visited&)>& visit) {
  const Input& input = *processes.front()->input;
  std::vector<std::pair<const Process*, const Record*>> records;
  for (const Process* process : processes) {
    for (const Record& record : process->own_records()) records.emplace_back(process, &record);
  }
  std::ranges::sort(records, {}, [](const auto& each) { return each.second->offset; });
  const bool is_whole = processes.size() == context.log.written_to(input).size();

  ForwardReader reader(input, is_whole ? copy : nullptr);
  std::vector<JsonMember> members;
  std::optional<uint32_t> rank;
  uint64_t other_ranks = 0;
  bool has_lacked_id = false;
  for (const auto& [process, record] : records) {
    std::string_view text = reader.read(record->offset, record->size);
    if (copy != nullptr && !is_whole) copy->feed(text);
    const std::string payload =
        record->has_payload() ? torch_trace::decode_payload(std::string(text)) : "";
    // A record of the index may stand for a run of lines.
    for (uint32_t i = 0; i < record->count; ++i) {
      const std::optional<RecordLine> line = RecordLine::parse(take_line(text));
      if (!line || !skim_object(line->json, members)) continue;
      const Envelope envelope = Envelope::from(members);
      if (envelope.kind == "str") continue;
      if (!rank) rank = envelope.rank;
      const Visited visited = {context, *process, *record, record->line + i,     *line,
                               members, envelope, payload, envelope.rank != rank};
      if (visited.is_of_other_rank) ++other_ranks;
      if (!envelope.id && !std::exchange(has_lacked_id, true))
        context.remarks.without_compile_id.push_back(
            visited.remark("This record has no compile id."));
      visit(visited);
    }
  }
  reader.copy_rest();
  if (other_ranks == 0) return;
  context.remarks.damage.push_back(concat(
      input.name, ": The report is of rank ", rank.value_or(0), ", and leaves out ",
      count_of(other_ranks, "record"), " of another or of none. See --rank and --all-ranks-html."));
}

}  // namespace

std::string Visited::remark(std::string_view what) const {
  return concat(process.input->name, ':', line_number, ": ", what);
}

void walk_records(const Context& context, const Processes& processes, ChunkSink* copy,
                  const std::function<void(const Visited&)>& visit) {
  Processes rest = processes;
  std::ranges::stable_sort(rest, {}, &Process::start);
  while (!rest.empty()) {
    const Input* input = rest.front()->input;
    const auto later = std::ranges::stable_partition(
        rest, [input](const Process* process) { return process->input == input; });
    walk_file(context, {rest.begin(), later.begin()}, copy, visit);
    rest.erase(rest.begin(), later.begin());
    const bool lacks_newline = !rest.empty() && input->read(input->bytes - 1, 1) != "\n";
    if (copy != nullptr && lacks_newline) copy->feed("\n");
  }
}

}  // namespace tlview::tlparse
