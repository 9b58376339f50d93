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
  Envelope envelope;
  for (const auto& [key, value] : members) {
    if (key == "frame_id") {
      envelope.id.frame = parse_integer<uint32_t>(value);
    } else if (key == "frame_compile_id") {
      envelope.id.number = parse_integer<uint32_t>(value);
    } else if (key == "attempt") {
      envelope.attempt = parse_integer<uint32_t>(value);
    } else if (key == "compiled_autograd_id") {
      envelope.id.autograd = parse_integer<uint32_t>(value);
    } else if (key == "rank") {
      envelope.rank = parse_integer<uint32_t>(value);
    } else if (key == "has_payload") {
      if (value.starts_with('"')) envelope.checksum = value.substr(1, value.size() - 2);
    } else if (key == "subgraph_name") {
      envelope.subgraph = value;
    } else if (envelope.kind.empty() && key != "stack") {
      envelope.kind = key;
      envelope.body = value;
    }
  }
  if (envelope.kind.empty()) envelope.kind = "unnamed";
  return envelope;
}

}  // namespace tlview::torch_trace
