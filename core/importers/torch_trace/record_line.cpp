#include "importers/torch_trace/record_line.h"

#include "base/text.h"

namespace tlview::torch_trace {
namespace {

constexpr std::string_view kTimeShape = "0000 00:00:00.";
constexpr size_t kMaxLauncherPrefix = 256;
constexpr size_t kMaxPath = 4096;

bool starts_with_level_and_time(std::string_view text) {
  return !text.empty() && contains("VIWEC", text.substr(0, 1)) &&
         has_shape(text.substr(1), kTimeShape);
}

}  // namespace

std::optional<RecordLine> RecordLine::parse(std::string_view line) {
  for (size_t skipped = 0; !starts_with_level_and_time(line); ++skipped) {
    if (line.empty() || skipped == kMaxLauncherPrefix) return std::nullopt;
    line.remove_prefix(1);
  }
  const size_t time_end = line.find(' ', kTimeShape.size());
  if (time_end == kNotFound) return std::nullopt;

  RecordLine record;
  record.time = line.substr(1, time_end - 1);
  line.remove_prefix(time_end);
  while (consume(line, " ")) {
  }
  const auto pid = consume_integer<uint64_t>(line);
  const std::string_view path = line.substr(0, kMaxPath);
  size_t path_end = path.find("] ");
  while (path_end != kNotFound && (path_end == 0 || !is_digit(path[path_end - 1]))) {
    path_end = path.find("] ", path_end + 1);
  }
  if (!pid || path_end == kNotFound) return std::nullopt;
  record.pid = *pid;
  record.emitter = trim(line.substr(0, path_end));
  record.json = line.substr(path_end + 2);
  if (!record.json.starts_with('{')) return std::nullopt;
  return record;
}

Envelope Envelope::from(const std::vector<JsonMember>& members) {
  const char* start = members.empty() ? "" : members.front().key.data() - 1;  // its quote
  Envelope envelope;
  EnvelopeLayout::from(members, start).read(start, envelope);
  return envelope;
}

EnvelopeLayout EnvelopeLayout::from(const std::vector<JsonMember>& members, const char* line) {
  EnvelopeLayout layout;
  for (const auto& [key, value] : members) {
    const Stretch place = Stretch::of(value, line);
    if (key == "frame_id") {
      layout.frame = place;
    } else if (key == "frame_compile_id") {
      layout.number = place;
    } else if (key == "attempt") {
      layout.attempt = place;
    } else if (key == "compiled_autograd_id") {
      layout.autograd = place;
    } else if (key == "rank") {
      layout.rank = place;
    } else if (key == "has_payload") {
      if (value.starts_with('"')) layout.checksum = {place.begin + 1, place.size - 2};
    } else if (key == "subgraph_name") {
      layout.subgraph = place;
    } else if (layout.kind.size == 0 && key != "stack") {
      layout.kind = Stretch::of(key, line);
      layout.body = place;
    }
  }
  return layout;
}

void EnvelopeLayout::read(const char* line, Envelope& envelope) const {
  const auto read_number = [line](Stretch place, std::optional<uint32_t>& value) {
    uint32_t plain = 0;
    std::string_view text = place.in(line);
    if (text.empty()) return value.reset();
    if (read_digits(text, plain) && text.empty()) return void(value.emplace(plain));
    value = parse_integer<uint32_t>(place.in(line));
  };
  envelope.kind = kind.size == 0 ? "unnamed" : kind.in(line);
  envelope.body = body.in(line);
  envelope.subgraph = subgraph.in(line);
  read_number(frame, envelope.id.frame);
  read_number(number, envelope.id.number);
  read_number(autograd, envelope.id.autograd);
  read_number(attempt, envelope.attempt);
  read_number(rank, envelope.rank);
  checksum.begin != 0 ? void(envelope.checksum.emplace(checksum.in(line)))
                      : envelope.checksum.reset();
}

}  // namespace tlview::torch_trace
