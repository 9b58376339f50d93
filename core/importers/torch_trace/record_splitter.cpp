#include "importers/torch_trace/record_splitter.h"

#include <algorithm>

#include "base/text.h"
#include "base/wording.h"
#include "importers/torch_trace/metrics.h"
#include "importers/torch_trace/payload_lines.h"

namespace tlview::torch_trace {
namespace {

using Wanted = ProcessBuilder::Wanted;

constexpr uint64_t kMaxRecordBytes = 2'000'000'000;
constexpr size_t kMaxKeptBytes = size_t{16} << 20U;

std::string describe_bad_json(const SkimOutcome& outcome, size_t json_column) {
  if (outcome.kind == SkimOutcome::Kind::kCutShort) return "This record is cut off.";
  if (outcome.kind == SkimOutcome::Kind::kTooDeep) {
    return concat("This record is nested more than ", kMaxJsonDepth, " deep, which is the limit.");
  }
  return concat("This record is not valid JSON from column ", json_column + outcome.position, ".");
}

}  // namespace

class RecordSplitter::ChunkScout final : public Scout {
 public:
  explicit ChunkScout(RecordSplitter& splitter) : splitter_(splitter) {}
  ChunkScout(const ChunkScout&) = delete;
  ChunkScout& operator=(const ChunkScout&) = delete;
  ~ChunkScout() override { splitter_.scouted_ = {}; }

  // The first line may have begun in the chunk before, and the last may end in the next.
  void look_at(std::string_view chunk) override {
    std::string_view lines = after(chunk, "\n");
    lines = lines.substr(0, find_last(lines, "\n") + 1);
    for (count_ = 0; !lines.empty(); lines.remove_prefix(found_[count_++].text.size())) {
      if (count_ == found_.size()) found_.emplace_back();
      scanner_.scan(lines, found_[count_]);
    }
  }
  void hand_over() override { splitter_.scouted_ = std::span(found_).first(count_); }

 private:
  RecordSplitter& splitter_;
  LineScanner scanner_;
  std::vector<Scanned> found_;
  size_t count_ = 0;
};

std::unique_ptr<Scout> RecordSplitter::make_scout() { return std::make_unique<ChunkScout>(*this); }

void RecordSplitter::read_lines(std::string_view lines, uint64_t offset) {
  const auto read = [&](const Scanned& scanned) {
    read_scanned(scanned, offset);
    offset += scanned.text.size();
  };
  std::span<const Scanned> scouted;
  if (!scouted_.empty() &&
      std::to_address(scouted_.back().text.end()) == std::to_address(lines.end())) {
    scouted = std::exchange(scouted_, {});
    lines = {lines.data(), scouted.front().text.data()};
  }
  for (Scanned scanned; !lines.empty(); lines.remove_prefix(scanned.text.size())) {
    scanner_.scan(lines, scanned);
    read(scanned);
  }
  for (const Scanned& scanned : scouted) read(scanned);
}

void RecordSplitter::read_scanned(const Scanned& scanned, uint64_t offset) {
  if (scanned.payload_lines != 0) {
    read_payload_lines(scanned.text, scanned.payload_lines, offset);
    line_ += scanned.payload_lines;
  } else {
    ++line_;
    read_line(scanned, offset);
  }
}

void RecordSplitter::read_line(const Scanned& scanned, uint64_t offset) {
  const std::string_view line = scanned.text.substr(0, scanned.text.size() - 1);
  const std::optional<RecordLine>& parsed = scanned.record;
  if (input_.take_note(parsed ? parsed->json : line)) {
    input_.claim(offset, offset + line.size() + 1);
    return close_record();
  }
  if (!parsed) {
    lookout_.see(line);
    return read_other_line(trim(line));
  }

  input_.claim(offset, offset + line.size() + 1);
  is_outside_log_ = false;
  close_record();
  if (!scanned.json) {
    report("bad_record", describe_bad_json(scanned.json, line.size() - parsed->json.size() + 1));
    return;
  }
  const Envelope& envelope = scanned.envelope;
  ProcessBuilder& builder = builder_for(*parsed, envelope);
  Record record;
  record.offset = offset;
  record.size = static_cast<uint32_t>(line.size() + 1);
  record.line = line_;
  const Wanted wanted = builder.begin_record(scanned, record);
  if (!envelope.checksum) {
    builder.end_record(record, {});
    return;
  }
  checksum_ = *envelope.checksum;
  OpenRecord& open = open_.emplace(OpenRecord{});
  open.record = record;
  open.builder = &builder;
  open.wanted = wanted;
  open.end = open.hashed_to = offset + record.size;
}

void RecordSplitter::read_other_line(std::string_view line) {
  if (line.empty()) return;
  const bool was_record = contains(line, "\"has_payload\"");
  if (was_record) close_record();
  if (open_) open_->is_interrupted = true;
  is_outside_log_ = is_outside_log_ || line.starts_with("```") || line.starts_with("~~~");
  // A title or a shell prompt is no damage, but the end of a record is.
  if (is_outside_log_ && !was_record && !contains(line, "\": ") && !line.ends_with('}')) return;
  report(was_record ? "bad_record" : "foreign_line", describe_foreign_line(line));
}

void RecordSplitter::read_payload_lines(std::string_view lines, uint32_t count, uint64_t offset) {
  // Other output inside a payload, or the wreck of the next record? The checksum tells.
  if (open_ && open_->is_interrupted && !open_->is_stray && payload_is_whole(*open_)) {
    close_record();
  }
  if (!open_ && input_.file != nullptr) return;  // they are another layer's
  input_.claim(offset, offset + lines.size());
  if (!open_) {
    if (damaged_line_ != line_ || line_ == 0) {
      input_.report("stray_payload", line_ + 1,
                    "These payload lines have no record. They are kept as a stray_payload.");
    }
    OpenRecord& stray = open_.emplace(OpenRecord{});
    stray.is_stray = true;
    stray.record.offset = offset;
    stray.record.line = line_ + 1;
  }
  open_->is_interrupted = is_outside_log_ = false;
  open_->end = offset + lines.size();
  open_->payload_bytes += lines.size() - count;
  if (open_->wanted != Wanted::kNothing) keep_wanted_part(lines);
}

void RecordSplitter::keep_wanted_part(std::string_view lines) {
  if (open_->wanted == Wanted::kAll) {
    kept_lines_ += lines.substr(0, kMaxKeptBytes - kept_lines_.size());
    return;
  }
  kept_lines_ += lines.substr(0, Event::kEndBytes);
  lines.remove_prefix(std::min(lines.size(), Event::kEndBytes));
  kept_lines_ += lines.substr(lines.size() - std::min(lines.size(), Event::kEndBytes));
  if (kept_lines_.size() > 2 * Event::kEndBytes) {
    kept_lines_.erase(Event::kEndBytes, kept_lines_.size() - 2 * Event::kEndBytes);
  }
}

bool RecordSplitter::payload_is_whole(OpenRecord& open) {
  if (open.end - open.record.offset > kMaxRecordBytes) return false;
  if (open.hashed_to < open.end) {
    std::string text =
        decode_payload(input_.read(open.hashed_to, static_cast<size_t>(open.end - open.hashed_to)));
    if (!open.has_hashed_lines) text = as_logged(std::move(text), checksum_);
    open.hash.add(open.has_hashed_lines ? "\n" : "").add(text);
    open.hashed_to = open.end;
    open.has_hashed_lines = true;
  }
  return open.has_hashed_lines && open.hash.hex() == checksum_;
}

void RecordSplitter::close_record() {
  if (!open_) return;
  Record& record = open_->record;
  if (open_->end - record.offset > kMaxRecordBytes) {
    input_.report("too_large", record.line,
                  concat("This payload is over the limit of ", format_bytes(kMaxRecordBytes), "."));
  } else {
    record.size = static_cast<uint32_t>(open_->end - record.offset);
    record.payload_size = static_cast<uint32_t>(std::max<uint64_t>(open_->payload_bytes, 1) - 1);
    if (!open_->is_stray) {
      kept_lines_ = decode_payload(std::move(kept_lines_));
      if (open_->wanted == Wanted::kAll) kept_lines_ = as_logged(std::move(kept_lines_), checksum_);
      open_->builder->end_record(record, kept_lines_);
    } else if (latest_builder_ != nullptr) {
      latest_builder_->add_stray_payload(record);
    } else {
      leading_strays_.push_back(record);
    }
  }
  open_.reset();
  kept_lines_.clear();
}

ProcessBuilder& RecordSplitter::builder_for(const RecordLine& line, const Envelope& envelope) {
  if (latest_builder_ != nullptr && latest_builder_->process().pid == line.pid &&
      envelope.kind != "str" && latest_builder_->could_have_written(envelope))
    return *latest_builder_;
  // Containers give every rank, and every run, the same pid.
  std::vector<ProcessBuilder*>& with_pid = builders_by_pid_[process_key(line.pid)];
  if (!with_pid.empty() && !with_pid.back()->could_have_written(envelope)) {
    const auto same_rank = std::ranges::find_if(with_pid, [&](ProcessBuilder* builder) {
      return envelope.rank && builder->process().rank == envelope.rank;
    });
    if (same_rank != with_pid.end()) std::iter_swap(same_rank, std::prev(with_pid.end()));
  }
  if (with_pid.empty() || !with_pid.back()->could_have_written(envelope)) {
    with_pid.push_back(&builders_.emplace_back(log_, input_, line));
    for (const Record& stray : leading_strays_) with_pid.back()->add_stray_payload(stray);
    leading_strays_.clear();
  }
  latest_builder_ = with_pid.back();
  return *latest_builder_;
}

void RecordSplitter::skip_long_line() {
  close_record();
  ++line_;
  report("too_large", describe_long_line());
}

void RecordSplitter::close(bool has_final_newline) {
  // Only a payload that runs to the end can be cut off, and only its checksum shows it.
  if (open_ && !open_->is_stray && open_->end >= input_.bytes && !payload_is_whole(*open_)) {
    input_.report(
        "cut_off", line_,
        concat("The log ends ", has_final_newline ? "" : "in the middle of a line, ",
               "in a payload that is cut off or was edited (from line ", open_->record.line, ")."));
  }
  close_record();
}

void RecordSplitter::report(std::string_view kind, std::string message) {
  damaged_line_ = line_;
  input_.report(kind, line_, std::move(message));
}

}  // namespace tlview::torch_trace
